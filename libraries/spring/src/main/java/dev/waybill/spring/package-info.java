/** The beans and settings that the outbox, inbox and relay starters have in common. */
@NullMarked
package dev.waybill.spring;

import org.jspecify.annotations.NullMarked;
