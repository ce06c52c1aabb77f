/** What is known about an employee, and from which date. */
@NullMarked
package dev.waybill.payroll.workforce.domain;

import org.jspecify.annotations.NullMarked;
