// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** What QEMU's own behaviour hides, read from its trace: alignment, bounds to the byte, the registers that must stay, and constant time. */
@RunWith(Parameterized.class)
public class TraceTest {
    private final KernelUnderTest subject;

    public TraceTest(Object subject) {
        this.subject = (KernelUnderTest) subject;
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<?> kernels() {
        return KernelUnderTest.all();
    }

    @Test
    public void keepsItsPromisesAtEveryStep() throws Exception {
        try (TraceSweep sweep = new TraceSweep(subject)) {
            sweep.run();
        }
    }
}
