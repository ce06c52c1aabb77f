/** Event handlers whose database effect happens once, in the order of each key. */
@NullMarked
package dev.waybill.inbox;

import org.jspecify.annotations.NullMarked;
