/** Imports employees from CSV. */
@NullMarked
package dev.waybill.payroll.roster;

import org.jspecify.annotations.NullMarked;
