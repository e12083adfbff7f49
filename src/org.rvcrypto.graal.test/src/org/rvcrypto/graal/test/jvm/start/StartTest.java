// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.Assert;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** When the agent installs kernels, and when it declines to. */
public class StartTest {
    private static final String WATCHER = "rvcrypto-watcher";
    private static final Guest DEFAULT = Guest.on("vcrypto");

    @Test
    public void helloWorldStartsNothingEvenWithAClassFromAJarOrBigNumbers() throws Exception {
        Guest.Result result = DEFAULT.with("-Xlog:class+load").run(Hello.class, Assert.class.getName(), "java.math.BigDecimal").assertSuccess();
        assertEquals("", result.err());
        assertTrue(result.out().contains("org.rvcrypto.graal.runtime.agent.Agent "));
        for (String sign : List.of("\n" + WATCHER, "jdk.graal.", "jdk.vm.ci.", "loader.Loader")) {
            assertFalse(sign, result.out().contains(sign));
        }
    }

    @Test
    public void eachAlgorithmBringsItsOwnKernelsAlone() throws Exception {
        Guest.Result result = DEFAULT.run(Hello.class, "sun.security.provider.MD5", "java.util.Base64$Encoder", "sun.security.provider.SHA",
                "java.util.zip.GZIPOutputStream", "sun.security.rsa.RSACore").assertSuccess();
        List<String> inPlace = result.out().lines().limit(5).map(line -> line.replaceAll("=[^,]*", "")).toList();
        assertEquals(List.of("md5_implCompress", "md5_implCompress,base64_encodeBlock", "sha_implCompress,md5_implCompress,base64_encodeBlock",
                "sha_implCompress,md5_implCompress,updateBytesCRC32,base64_encodeBlock",
                "sha_implCompress,md5_implCompress,montgomeryMultiply,montgomerySquare,modPow,updateBytesCRC32,base64_encodeBlock"), inPlace);
        assertTrue(result.toString(), result.out().lines().anyMatch(WATCHER::equals));
        assertEquals("", result.err());
    }

    @Test
    public void aShortJobRunsOnKernelsWithNoCompilerOrAssembler() throws Exception {
        Path log = TestTools.scratch("classes").resolve("classes");
        assertEquals(List.of(), Jobs.assertOnKernels(Jobs.run(DEFAULT, "-Xlog:class+load:" + log)));
        String loaded = Files.readString(log);
        assertTrue(loaded.contains("org.rvcrypto.graal.runtime.loader.RootBinder "));
        assertEquals(List.of(), Pattern.compile(" (jdk\\.graal|org\\.graalvm|org\\.rvcrypto\\.graal\\.(asm|kernel|plugins|catalogue))\\.\\S*")
                .matcher(loaded).results().map(MatchResult::group).toList());
    }

    @Test
    public void theTopTierStartsFromThePreparedRoots() throws Exception {
        assertEquals(List.of(), Jobs.assertOnKernels(Jobs.run(DEFAULT.jit("graal"), "-Djdk.graal.GraalCompileOnly=nothing")));
    }

    @Test
    public void anotherCollectorGetsOneLineInBothModes() throws Exception {
        for (String jit : List.of("crypto", "graal")) {
            for (String collector : List.of("-XX:+UseZGC", "-XX:+UseShenandoahGC")) {
                Jobs.assertRefused("G1, Parallel or Serial", Jobs.run(DEFAULT.jit(jit), collector, "-Xmx64m"));
            }
        }
    }

    @Test
    public void theInterpreterAloneIsRefused() throws Exception {
        Jobs.assertRefused("-Xint", Jobs.run(DEFAULT, "-Xint"));
    }

    @Test
    public void theRepairCanBeForbidden() throws Exception {
        Jobs.assertRefused("rvcrypto.repair is false", Jobs.run(DEFAULT, "-Drvcrypto.repair=false"));
    }

    @Test
    public void anUnknownIntrinsicIsNamed() throws Exception {
        Jobs.assertRefused("rvcrypto.disable names 'rot13'", Jobs.run(DEFAULT, "-Drvcrypto.disable=updateBytesCRC32,rot13"));
    }

    @Test
    public void aWrongValueOfEagerIsNamed() throws Exception {
        Jobs.assertRefused("rvcrypto.eager is 'yes'", Jobs.run(DEFAULT, "-Drvcrypto.eager=yes"));
    }

    @Test
    public void aStrippedJvmIsRefused() throws Exception {
        Path flags = Files.writeString(TestTools.scratch("flags").resolve("flags"), DEFAULT.launch("flags").assertSuccess().out());
        Guest stripped = DEFAULT.jit("off").environment("RVCRYPTO_JDK", AlteredJdk.stripped().toString());
        Jobs.assertRefused("is it stripped?", Jobs.run(stripped, "@" + flags));
    }

    @Test
    public void aMissingJarOrMainClassEndsAsOnTheStockJvm() throws Exception {
        assertEquals(new Guest.Result(1, "", "Error: Unable to access jarfile missing.jar\n"), DEFAULT.launch("java", "-jar", "missing.jar"));
        assertEquals(new Guest.Result(1, "", """
                Error: Could not find or load main class Missing
                Caused by: java.lang.ClassNotFoundException: Missing
                """), DEFAULT.launch("java", "Missing"));
    }
}
