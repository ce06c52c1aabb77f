/** What an operator does about a finding, and the record of who did it. */
@NullMarked
package dev.waybill.server.remedy;

import org.jspecify.annotations.NullMarked;
