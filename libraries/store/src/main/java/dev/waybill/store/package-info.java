/** Waybill's tables and their formats, on plain JDBC. */
@NullMarked
package dev.waybill.store;

import org.jspecify.annotations.NullMarked;
