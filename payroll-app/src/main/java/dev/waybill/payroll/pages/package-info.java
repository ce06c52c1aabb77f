/** The pages that a payroll officer uses. */
@NullMarked
package dev.waybill.payroll.pages;

import org.jspecify.annotations.NullMarked;
