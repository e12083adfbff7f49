// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.test.backend.HostCompiler;
import org.rvcrypto.graal.test.support.Profile;

/** On the host, under Graal's assertions: a caller of each JDK loop compiles to a call of the right kernel. */
public class ArrayCallersTest {
    @Test
    public void onTheBaseline() throws Exception {
        check(new HostCompiler(Profile.extensionsOf("gc")));
    }

    @Test
    public void withVectors() throws Exception {
        check(new HostCompiler(Profile.extensionsOf("vcrypto")));
    }

    @Test
    public void everyRoutineHasACaller() {
        // Only native images call the copy.
        Set<Routine> reached = new HashSet<>(Set.of(ArrayRoutines.MISMATCH, ArrayRoutines.COPY_LONGS));
        JdkLoop.all().forEach(loop -> reached.add(loop.routine()));
        assertEquals(Set.copyOf(ArrayRoutines.FAMILY.routines()), reached);
    }

    private static void check(HostCompiler compiler) throws ReflectiveOperationException {
        for (JdkLoop loop : JdkLoop.all()) {
            assertCalls(compiler, loop.caller().method(), loop.routine());
        }
        for (JdkLoop loop : JdkLoop.hashes()) {
            assertCalls(compiler, loop.method(), loop.routine());
        }
        assertCalls(compiler, Caller.of(JdkLoop.vectorizedMismatch()).method(), ArrayRoutines.MISMATCH);
    }

    private static void assertCalls(HostCompiler compiler, Method caller, Routine routine) {
        Set<Contract> called = compiler.kernelsCalledBy(caller);
        assertTrue(caller + " calls " + called, called.contains(routine));
    }
}
