/** Lays reports out as facts and tables, for the terminal and the browser alike. */
@NullMarked
package dev.waybill.server.view;

import org.jspecify.annotations.NullMarked;
