/** Loads each tax year's rates from its data file. */
@NullMarked
package dev.waybill.payroll.rates;

import org.jspecify.annotations.NullMarked;
