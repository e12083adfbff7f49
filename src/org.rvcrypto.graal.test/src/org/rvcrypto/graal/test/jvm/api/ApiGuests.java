// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Prepares, on the host, the guests of this package. */
public final class ApiGuests {
    private static List<String> options;

    private ApiGuests() {
    }

    /** A guest with its kernels in place and counting, the answers, and the roots. */
    public static Guest on(String cpu) throws IOException, InterruptedException {
        return prepared(cpu).eager().withoutC2();
    }

    public static Guest on(String cpu, Set<Routine> routines) throws IOException, InterruptedException {
        return prepared(cpu).eager(routines).withoutC2().with("--add-opens=java.base/sun.security.provider=ALL-UNNAMED",
                "--add-opens=java.base/sun.security.util.math.intpoly=ALL-UNNAMED", "--add-opens=java.base/java.util=ALL-UNNAMED");
    }

    /**
     * A guest whose top tier is Graal, for the roots alone. C1 would inline them with the Java code. The agent first starts without
     * triggers, so that no prepared root stands in for Graal's.
     */
    static Guest underGraalOn(String cpu) throws IOException, InterruptedException {
        List<JdkMethod> roots = Catalogue.INTRINSICS.stream().flatMap(intrinsic -> intrinsic.roots().stream()).toList();
        String filter = roots.stream().map(root -> root.holder() + "." + root.name()).distinct()
                .collect(Collectors.joining(",", TopTierChecks.CALLER_OF_IS_EQUAL + ".init,", ""));
        return prepared(cpu).jit("graal").environment("JAVA_TOOL_OPTIONS", "'-javaagent:" + TestTools.product().resolve("agent.jar") + "'")
                .with("-XX:+EagerJVMCI", "-Drvcrypto.count=true", "-Djdk.graal.GraalCompileOnly=" + filter,
                        "-Djdk.graal.CompilationFailureAction=ExitVM", "-Djdk.graal.RemoveNeverExecutedCode=false", "-XX:CompileCommand=quiet")
                .with(roots.stream().map(root -> "-XX:CompileCommand=dontinline," + root.holder() + "::" + root.name()).toArray(String[]::new));
    }

    /** A guest with the answers, and otherwise the default options. */
    static synchronized Guest prepared(String cpu) throws IOException, InterruptedException {
        if (options == null) {
            options = prepare();
        }
        return Guest.on(cpu).with("-Xmx1g").with(options.toArray(String[]::new));
    }

    /** The option that leaves only these intrinsics to install. */
    public static String disablingAllBut(Routine... kept) {
        return Guest.disablingAllBut(Set.of(kept));
    }

    private static List<String> prepare() throws IOException, InterruptedException {
        List<String> shared = List.of("-D" + Answers.FILE + "=" + TestTools.scratch("answers").resolve("answers"),
                "-Drvcrypto.test.seed=" + Workloads.SEED);
        Set<String> ofHotSpot = HotSpotJVMCIRuntime.runtime().getConfigStore().getIntrinsics().stream().map(known -> known.declaringClass + "."
                + known.name)
                .collect(Collectors.toSet());
        // The host may be a RISC-V machine, whose stubs are no oracle.
        String noStubs = Catalogue.INTRINSICS.stream().filter(routine -> ofHotSpot.contains(routine.holder().replace('.', '/') + "."
                + routine.replaced().getFirst().name()))
                .map(routine -> "_" + routine.publicName()).collect(Collectors.joining(","));
        TestTools.run(TestTools.hostTool("java"), "-Xmx2g", "-XX:+UnlockDiagnosticVMOptions", "-XX:-UseCRC32Intrinsics",
                "-XX:-UseCRC32CIntrinsics", "-XX:DisableIntrinsic=_digestBase_implCompressMB," + noStubs, shared.get(0), shared.get(1),
                "-Drvcrypto.test.all=" + TestTools.all(), "-cp", Guest.classPath(Answers.class), Answers.class.getName());
        List<String> all = new ArrayList<>(shared);
        for (Routine intrinsic : Catalogue.INTRINSICS) {
            all.add(intrinsic.roots().stream().map(root -> root.holder() + " " + root.name() + " " + root.descriptor())
                    .collect(Collectors.joining(",", "-D" + Roots.PROPERTY + intrinsic.publicName() + "=", "")));
        }
        Catalogue.uses().forEach(use -> all.add("-D" + ApiUse.BULK_PROPERTY + use.name() + "=" + use.bulk()));
        return all;
    }
}
