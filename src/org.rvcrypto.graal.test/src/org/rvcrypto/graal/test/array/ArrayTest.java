// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;

/** Runs {@link ArrayChecks} on the scalar and on the vector kernels. */
@RunWith(GuestRunner.class)
@GuestRunner.Checks(ArrayChecks.class)
public final class ArrayTest {
    private ArrayTest() {
    }

    @Parameterized.Parameters
    public static List<Guest> guests() {
        // Compact headers start the elements in the middle of a word.
        return List.of(graal("gc").with("-XX:+UseCompactObjectHeaders"), graal("vcrypto"));
    }

    private static Guest graal(String cpu) {
        return Guest.on(cpu).jit("graal").with("-Drvcrypto.count=true", "-Djdk.graal.CompilationFailureAction=ExitVM",
                "-Djdk.graal.GraalCompileOnly=" + Caller.NAME, "-Djdk.graal.RemoveNeverExecutedCode=false",
                // Or Graal, where it inlines the JDK's code, throws shared exceptions that have no message.
                "-XX:-OmitStackTraceInFastThrow",
                // C1 would read a string's chars unchecked, where the Java code throws.
                "-XX:DisableIntrinsic=_getCharStringU,_putCharStringU");
    }
}
