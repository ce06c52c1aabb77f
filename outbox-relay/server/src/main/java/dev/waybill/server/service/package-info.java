/** The running relay's health and metrics. */
@NullMarked
package dev.waybill.server.service;

import org.jspecify.annotations.NullMarked;
