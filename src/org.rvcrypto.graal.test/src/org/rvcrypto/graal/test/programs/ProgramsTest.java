// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.programs;

import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.crypto.Digest;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** Programs that others wrote give the host JVM's output with Graal as the top tier, before and after it has compiled their hot methods. */
@RunWith(Parameterized.class)
public class ProgramsTest {
    private static final List<String> OPTIONS = List.of("-Djdk.graal.CompilationFailureAction=ExitVM",
            "-Xlog:nmethod+install=info:file=" + Repeater.LOG + ":none:filecount=0",
            // One thread for C1 and one for Graal.
            "-XX:CICompilerCount=2",
            "-XX:Tier4InvocationThreshold=250", "-XX:Tier4MinInvocationThreshold=100", "-XX:Tier4CompileThreshold=2000",
            "-XX:Tier3InvokeNotifyFreqLog=7",
            // A long queue must not raise those thresholds or stop the profiling, and its tasks must not go stale while the program sleeps.
            "-XX:Tier4LoadFeedback=10000", "-XX:Tier3DelayOn=10000", "-XX:TieredCompileTaskTimeout=100000000");

    private final String name;
    private final String cpu;
    private final int methods;

    public ProgramsTest(String name, String cpu, int methods) {
        this.name = name;
        this.cpu = cpu;
        this.methods = methods;
    }

    @Parameters(name = "{0} on {1}")
    public static Object[][] cases() {
        return TestTools.all() ? new Object[][]{{"javac", "gc", 300}, {"bouncycastle", "u74", 300}, {"tls", "vcrypto", 300}}
                : new Object[][]{{"bouncycastle", "u74", 15}};
    }

    @Test
    public void givesTheStockOutput() throws Exception {
        Path folder = TestTools.scratch(name);
        Files.copy(TestTools.home().resolve("examples").resolve(JavacWorkload.SOURCE), folder.resolve(JavacWorkload.SOURCE));
        Process server = name.equals("tls") ? OpenSslServer.start(folder) : null;
        try {
            List<Object> words = new ArrayList<>(List.of("java"));
            Workload workload = Workload.named(name, folder);
            words.addAll(options(workload));
            words.addAll(List.of("-cp", classPath(), Repeater.class.getName(), name, folder, workload.run(), methods));
            Guest.Result result = Guest.on(cpu).jit("graal").limit(Duration.ofHours(2)).launch(words.toArray()).assertSuccess();
            System.out.println("[" + name + "] " + result.out().lines().filter(line -> line.startsWith("round ")).toList().getLast());
        } finally {
            if (server != null) {
                server.destroyForcibly();
            }
        }
    }

    static List<String> options(Workload workload) {
        String filter = workload.packages().stream().map(name -> name + ".*.*").collect(Collectors.joining(","));
        return Stream.concat(OPTIONS.stream(), Stream.of("-Djdk.graal.GraalCompileOnly=" + filter)).toList();
    }

    private static String classPath() {
        return Stream.of(Repeater.class, Digest.class, Test.class, org.hamcrest.Matcher.class)
                .map(member -> Path.of(URI.create(member.getProtectionDomain().getCodeSource().getLocation().toString())).toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
