/** The operator's commands in a browser. */
@NullMarked
package dev.waybill.server.console;

import org.jspecify.annotations.NullMarked;
