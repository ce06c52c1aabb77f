/** The REST API, and the files that it and the pages offer. */
@NullMarked
package dev.waybill.payroll.api;

import org.jspecify.annotations.NullMarked;
