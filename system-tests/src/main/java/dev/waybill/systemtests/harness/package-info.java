/** What the fault tests, the soak and the benchmark share: processes, writers and a checker. */
@NullMarked
package dev.waybill.systemtests.harness;

import org.jspecify.annotations.NullMarked;
