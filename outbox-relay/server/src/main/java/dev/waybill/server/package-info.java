/** The relay's program: the service itself, and the operator's commands. */
@NullMarked
package dev.waybill.server;

import org.jspecify.annotations.NullMarked;
