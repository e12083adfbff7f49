// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import org.rvcrypto.graal.test.machine.KernelCall;

/** Calls a kernel once, as its routine's contract allows, and compares all that it produced with the reference. */
interface Exercise {
    void check(KernelCall call, Inputs inputs);
}
