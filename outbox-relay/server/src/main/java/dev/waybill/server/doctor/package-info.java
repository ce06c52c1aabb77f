/** Checks that a database and a cluster are fit for the relay. */
@NullMarked
package dev.waybill.server.doctor;

import org.jspecify.annotations.NullMarked;
