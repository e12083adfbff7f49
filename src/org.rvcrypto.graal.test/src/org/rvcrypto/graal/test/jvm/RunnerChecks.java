// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;

import java.lang.reflect.Method;

/** Checks that end in each possible way, for {@link RunnerTest}. */
public class RunnerChecks {
    public void aPass() throws Exception {
        Method method = RunnerChecks.class.getDeclaredMethod("subject");
        Vm.compile(method, 1);
        Vm.invalidate(method);
        assertEquals(0, Vm.tier(method));
    }

    public void bFailure() {
        assertEquals("planted", 1, subject());
    }

    public void cHalt() {
        System.err.println("last words");
        Runtime.getRuntime().halt(Integer.getInteger("status"));
    }

    public void dHang() throws InterruptedException {
        Thread.currentThread().join();
    }

    private static int subject() {
        return 2;
    }
}
