// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import java.util.List;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.GuestRunner;
import org.rvcrypto.graal.test.support.TestTools;

/**
 * Graal as the top tier, on what the fuzzer's methods cannot do. Graal compiles only the methods named jit*, and no compiler inlines those
 * or the ones named opaque*.
 */
@RunWith(GuestRunner.class)
@GuestRunner.Checks({CallChecks.class, ExceptionChecks.class, DeoptimizationChecks.class, HeapChecks.class, ThreadChecks.class, FaultChecks.class,
        OptionChecks.class})
public final class BackendTest {
    /** QEMU's user mode dies of a fault in a vector instruction. The emulated board has those faults. */
    private static final String ON_VECTORS = "(?!aShrunkFile).*";

    private BackendTest() {
    }

    @Parameters
    public static List<Guest> guests() {
        Guest g1 = graal("u74", "G1");
        if (!TestTools.all()) {
            return List.of(g1);
        }
        return List.of(g1, graal("gc", "G1", "-XX:-UseCompressedOops", "-XX:+UseCompactObjectHeaders"),
                graal("vcrypto", "Parallel", "-XX:+UseCompactObjectHeaders").only(ON_VECTORS),
                graal("rva23", "Serial", "-XX:-UseCompressedOops").only(ON_VECTORS));
    }

    private static Guest graal(String cpu, String collector, String... layout) {
        return Guest.on(cpu).jit("graal").named(String.join(" ", cpu, collector, String.join(" ", layout)).strip()).with(layout)
                .with(OptionChecks.OPTIONS)
                .with("-XX:+Use" + collector + "GC", "-Xmx512m", "-Xmn16m", "-Drvcrypto.count=true",
                        "-Djdk.graal.GraalCompileOnly=jit*", "-Djdk.graal.RemoveNeverExecutedCode=false", "-XX:CompileCommand=quiet",
                        "-Djdk.graal.StressInvokeWithExceptionNode=true", "-Djdk.graal.CompilationBailoutAsFailure=true",
                        "-XX:CompileCommand=dontinline,*::jit*", "-XX:CompileCommand=dontinline,*::opaque*",
                        // With no profile to prune them, these are too large for Graal's own taste.
                        "-XX:CompileCommand=inline,java.util.zip.CRC32::update*", "-XX:CompileCommand=inline,java.nio.*::mismatch",
                        // Threads at a check's loop must not make HotSpot compile it a second time.
                        "-XX:Tier4BackEdgeThreshold=100000000", "-XX:Tier4InvocationThreshold=100000000", "-XX:Tier4CompileThreshold=100000000",
                        "--add-exports=jdk.graal.compiler/jdk.graal.compiler.api.directives=ALL-UNNAMED");
    }
}
