/** Events held behind their key: the relay's and the inbox's waiting, back-off and parking. */
@NullMarked
package dev.waybill.store.held;

import org.jspecify.annotations.NullMarked;
