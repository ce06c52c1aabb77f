/** The application that runs payroll's consumers. Each has a package of its own below this one. */
@NullMarked
package dev.waybill.consumers;

import org.jspecify.annotations.NullMarked;
