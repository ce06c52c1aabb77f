/** The commands. */
@NullMarked
package dev.waybill.server.cli;

import org.jspecify.annotations.NullMarked;
