/** Random faults under load, for as long as one likes. */
@NullMarked
package dev.waybill.systemtests.soak;

import org.jspecify.annotations.NullMarked;
