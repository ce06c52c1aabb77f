/** Real PostgreSQL and Kafka servers, run as child processes on loopback. */
@NullMarked
package dev.waybill.servers;

import org.jspecify.annotations.NullMarked;
