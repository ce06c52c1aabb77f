/** The look and the sign-in that payroll and its consumers share. */
@NullMarked
package dev.waybill.payroll.web;

import org.jspecify.annotations.NullMarked;
