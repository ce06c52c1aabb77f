/**
 * Tests an application against real PostgreSQL and Kafka. Start at {@link
 * dev.waybill.test.WaybillTest}.
 */
@NullMarked
package dev.waybill.test;

import org.jspecify.annotations.NullMarked;
