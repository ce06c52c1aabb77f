/** Runs the relay inside a Spring Boot application. */
@NullMarked
package dev.waybill.relay.autoconfigure;

import org.jspecify.annotations.NullMarked;
