/** Reaches the databases and the cluster for an operation. */
@NullMarked
package dev.waybill.server.access;

import org.jspecify.annotations.NullMarked;
