/** Bulk writes, paging and searching in PostgreSQL. */
@NullMarked
package dev.waybill.payroll.sql;

import org.jspecify.annotations.NullMarked;
