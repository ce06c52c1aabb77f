/** PAYE and Class 1 National Insurance. */
@NullMarked
package dev.waybill.payroll.rates.domain;

import org.jspecify.annotations.NullMarked;
