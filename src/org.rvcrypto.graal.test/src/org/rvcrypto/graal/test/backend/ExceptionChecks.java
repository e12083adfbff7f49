// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static jdk.graal.compiler.api.directives.GraalDirectives.inCompiledCode;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.rvcrypto.graal.test.jvm.Vm;

/** Exceptions into, out of and through Graal's frames. */
public class ExceptionChecks {
    private static int finished;

    public void caughtRethrownAndUnwound() throws Throwable {
        Object lock = new Object();
        Subjects.beforeAndAfter(ExceptionChecks.class, () -> {
            finished = 0;
            assertNull(jitCatch(lock, null));
            Error error = new Error();
            assertSame(error, assertThrows(Error.class, () -> jitCatch(lock, error)));
            RuntimeException exception = new IllegalStateException();
            assertSame(exception, jitCatch(lock, exception));
            assertEquals(3, finished);
            assertFalse(Thread.holdsLock(lock));
        }, "jitCatch", "jitUnwind");
    }

    public void implicitExceptionsHaveTheirStackTrace() throws Throwable {
        Object[][] cases = {{NullPointerException.class, null, 0, 1}, {ArrayIndexOutOfBoundsException.class, new Object[0], 0, 1},
            {ClassCastException.class, new Object[] {""}, 0, 1}, {ArithmeticException.class, new Object[] {1}, 0, 0},
            {ArrayStoreException.class, new Integer[] {1}, 0, 1}};
        for (Object[] each : cases) {
            assertEquals(3, jitFault(new Object[] {6}, 0, 2));
            Vm.invalidate(Subjects.method(ExceptionChecks.class, "jitFault"));
            Subjects.compile(ExceptionChecks.class, "jitFault");
            Throwable thrown = assertThrows(RuntimeException.class, () -> jitFault((Object[]) each[1], (int) each[2], (int) each[3]));
            assertEquals(each[0], thrown.getClass());
            assertEquals("jitFault", thrown.getStackTrace()[0].getMethodName());
        }
    }

    public void stackOverflow() throws Throwable {
        Subjects.beforeAndAfter(ExceptionChecks.class, () -> Subjects.inThreads(1, Thread.ofPlatform().stackSize(1 << 18), () -> {
            for (int again = 0; again < 2; again++) {
                int[] depth = new int[1];
                assertThrows(StackOverflowError.class, () -> jitRecurse(depth));
                assertTrue(depth[0] > 100);
            }
        }, () -> { }), "jitRecurse");
    }

    static Throwable jitCatch(Object lock, Throwable thrown) throws Throwable {
        try {
            jitUnwind(lock, thrown);
            return null;
        } catch (IllegalStateException e) {
            return e;
        } finally {
            finished++;
            Subjects.compiled = inCompiledCode();
        }
    }

    static void jitUnwind(Object lock, Throwable thrown) throws Throwable {
        synchronized (lock) {
            opaqueThrow(thrown);
        }
    }

    static void opaqueThrow(Throwable thrown) throws Throwable {
        Vm.collectYoung();
        if (thrown != null) {
            throw thrown;
        }
    }

    static int jitFault(Object[] array, int index, int divisor) {
        int quotient = (Integer) array[index] / divisor;
        array[index] = "stored";
        return quotient;
    }

    static int jitRecurse(int[] depth) {
        Subjects.compiled = inCompiledCode();
        depth[0]++;
        return jitRecurse(depth) + 1;
    }
}
