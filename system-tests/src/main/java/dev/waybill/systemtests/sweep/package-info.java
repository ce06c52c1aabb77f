/** Times every command, page and endpoint of a stack that has paid a month. */
@NullMarked
package dev.waybill.systemtests.sweep;

import org.jspecify.annotations.NullMarked;
