/** What the consumers have in common. They share nothing else. */
@NullMarked
package dev.waybill.consumers.support;

import org.jspecify.annotations.NullMarked;
