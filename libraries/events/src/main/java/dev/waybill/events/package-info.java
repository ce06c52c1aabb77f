/** What an event is: its declaration, name, headers and bytes. Plain Java. */
@NullMarked
package dev.waybill.events;

import org.jspecify.annotations.NullMarked;
