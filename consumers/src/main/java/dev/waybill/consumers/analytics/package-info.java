/** Cost and headcount by department and month. */
@NullMarked
package dev.waybill.consumers.analytics;

import org.jspecify.annotations.NullMarked;
