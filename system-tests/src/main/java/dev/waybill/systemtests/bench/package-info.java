/** Waybill beside its peers, on the same servers and data. */
@NullMarked
package dev.waybill.systemtests.bench;

import org.jspecify.annotations.NullMarked;
