// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.core.common.PermanentBailoutException;

/** Gives up on a method that needs something the back end lacks. The method stays with its present compiler. */
public final class Unsupported {
    private Unsupported() {
    }

    public static PermanentBailoutException feature(String name) {
        return new PermanentBailoutException("the RISC-V back end does not support %s", name);
    }
}
