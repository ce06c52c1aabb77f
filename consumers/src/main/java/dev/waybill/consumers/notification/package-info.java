/** Tells each employee by mail that their payslip has been issued. */
@NullMarked
package dev.waybill.consumers.notification;

import org.jspecify.annotations.NullMarked;
