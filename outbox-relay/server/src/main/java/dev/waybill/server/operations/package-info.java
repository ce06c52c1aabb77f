/** What an operator can ask and do. Every answer is a record. */
@NullMarked
package dev.waybill.server.operations;

import org.jspecify.annotations.NullMarked;
