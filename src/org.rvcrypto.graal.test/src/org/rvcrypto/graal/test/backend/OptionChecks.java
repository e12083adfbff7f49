// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.Vm;

/** Graal's usual options, which {@link BackendTest} sets. */
public class OptionChecks {
    static final String[] OPTIONS = {"-Djdk.graal.PrintCompilation=true", "-Djdk.graal.LogFile=graal.log", "-Djdk.graal.Dump=:1",
        "-Djdk.graal.MethodFilter=jitShown", "-Djdk.graal.DumpPath=dumps", "-Djdk.graal.PrintGraph=File", "-Djdk.graal.CrashAt=jitDoomed",
        "-Djdk.graal.CompilationFailureAction=Print"};

    public void compilationIsPrintedAndDumped() throws Throwable {
        Subjects.compile(OptionChecks.class, "jitShown");
        assertEquals(42, jitShown(41));
        assertTrue(log().lines().anyMatch(line -> line.contains("OptionChecks") && line.contains("jitShown") && line.contains(" | ")));
        try (Stream<Path> files = Files.walk(Path.of("dumps"))) {
            assertTrue(files.anyMatch(file -> file.toString().matches(".*jitShown.*\\.bgv") && file.toFile().length() > 1000));
        }
    }

    public void methodOutsideTheFilterIsNotCompiled() {
        assertThrows(AssertionError.class, () -> Subjects.compile(OptionChecks.class, "opaqueIgnored"));
    }

    public void failedCompilationLeavesTheMethodToC1() throws Throwable {
        Method doomed = Subjects.method(OptionChecks.class, "jitDoomed");
        assertThrows(AssertionError.class, () -> Vm.compile(doomed, 4));
        assertTrue(log().contains("Forced crash after compiling"));
        for (int i = 0; Vm.tier(doomed) == 0; i++) {
            assertEquals(i - 1, jitDoomed(i));
            assertTrue("HotSpot never compiled the method", i < 50_000_000);
        }
        assertTrue(Vm.tier(doomed) < 4);
    }

    private static String log() throws IOException {
        return Files.readString(Path.of("graal.log"));
    }

    static int jitShown(int value) {
        return value + 1;
    }

    static int jitDoomed(int value) {
        return value - 1;
    }

    static int opaqueIgnored(int value) {
        return value;
    }
}
