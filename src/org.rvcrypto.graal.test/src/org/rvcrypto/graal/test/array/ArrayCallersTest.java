// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.runtime.ArrayRoutine;
import org.rvcrypto.graal.runtime.Contract;
import org.rvcrypto.graal.test.backend.Cpus;
import org.rvcrypto.graal.test.backend.HostCompiler;

/** On the host, under Graal's assertions: a caller of each JDK loop compiles to a call of the right kernel. */
public class ArrayCallersTest {
    @Test
    public void onTheBaseline() throws Exception {
        check(new HostCompiler(Cpus.named("gc")));
    }

    @Test
    public void withVectors() throws Exception {
        check(new HostCompiler(Cpus.named("vcrypto")));
    }

    @Test
    public void everyRoutineHasACaller() {
        // Only native images call the copy.
        Set<ArrayRoutine> reached = EnumSet.of(ArrayRoutine.MISMATCH, ArrayRoutine.COPY_LONGS);
        JdkLoop.all().forEach(loop -> reached.add(loop.routine()));
        assertEquals(EnumSet.allOf(ArrayRoutine.class), reached);
    }

    private static void check(HostCompiler compiler) throws ReflectiveOperationException {
        for (JdkLoop loop : JdkLoop.all()) {
            assertCalls(compiler, loop.caller().method(), loop.routine());
        }
        for (JdkLoop loop : JdkLoop.hashes()) {
            assertCalls(compiler, loop.method(), loop.routine());
        }
        assertCalls(compiler, Caller.of(JdkLoop.vectorizedMismatch()).method(), ArrayRoutine.MISMATCH);
    }

    private static void assertCalls(HostCompiler compiler, Method caller, ArrayRoutine routine) {
        Set<Contract> called = compiler.kernelsCalledBy(caller);
        assertTrue(caller + " calls " + called, called.contains(routine));
    }
}
