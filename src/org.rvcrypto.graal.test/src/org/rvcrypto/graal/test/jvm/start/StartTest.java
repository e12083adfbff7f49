// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.GZIPOutputStream;
import org.junit.Assert;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.file.SealFile;
import org.rvcrypto.graal.test.support.TestTools;

/** When the agent starts Graal, and when it declines to. */
public class StartTest {
    private static final String INSTALLER = "rvcrypto-installer";
    private static final Guest LAZY = Guest.on("vcrypto").withoutC2();
    private static final Guest EAGER = LAZY.eager();

    @Test
    public void helloWorldStartsNothingEvenWithAClassFromAJarOrThoseThatOrdinaryProgramsLoad() throws Exception {
        Guest.Result result = LAZY.with("-Xlog:class+load").run(Hello.class, Assert.class.getName(), "sun.security.provider.SHA",
                "sun.security.provider.MD5", "java.math.BigInteger", "java.util.Base64$Encoder", "java.util.Base64$Decoder").assertSuccess();
        assertEquals("", result.err());
        assertTrue(result.out().contains("org.rvcrypto.graal.agent.Agent "));
        for (String sign : List.of("\n" + INSTALLER, "jdk.graal.", "jdk.vm.ci.", "agent.VmArguments")) {
            assertFalse(sign, result.out().contains(sign));
        }
    }

    /** The program also ends while Graal is starting, which must be silent. */
    @Test
    public void aClassWithAnIntrinsicOrAUserOfCrc32StartsTheInstaller() throws Exception {
        for (Class<?> trigger : List.of(Adler32.class, GZIPOutputStream.class, SealFile.class)) {
            Guest.Result result = LAZY.run(Hello.class, trigger.getName()).assertSuccess();
            assertTrue(trigger + ": " + result, result.out().lines().anyMatch(INSTALLER::equals));
            assertEquals("", result.err());
        }
    }

    @Test
    public void batchCompilationStartsTheInstallerBeforeMain() throws Exception {
        Guest.Result result = LAZY.with("-Xbatch", "-Drvcrypto.disable=rot13").run(Hello.class).assertSuccess();
        assertEquals("only an installer that has started finds the wrong name", 1, result.messages().size());
    }

    @Test
    public void zgcIsRefused() throws Exception {
        assertRefused("ZGC", EAGER.with("-XX:+UseZGC", "-Xmx64m"));
    }

    @Test
    public void shenandoahIsRefused() throws Exception {
        assertRefused("Shenandoah", EAGER.with("-XX:+UseShenandoahGC", "-Xmx64m"));
    }

    @Test
    public void theTopTierEndsAJvmWithAnotherCollector() throws Exception {
        for (String collector : List.of("-XX:+UseZGC", "-XX:+UseShenandoahGC")) {
            Guest.Result result = Guest.on("gc").jit("graal").with(collector, "-Xmx64m").run(Checksums.class);
            assertTrue(result.toString(), result.status() == 1 && !result.out().contains(Checksums.EXPECTED)
                    && result.messages().stream().anyMatch(line -> line.contains("G1, Parallel and Serial")));
        }
    }

    @Test
    public void theInterpreterAloneIsRefused() throws Exception {
        assertRefused("-Xint", Guest.on("vcrypto").eager().with("-Xint"));
    }

    @Test
    public void theRepairCanBeForbidden() throws Exception {
        assertRefused("rvcrypto.repair is false", EAGER.with("-Drvcrypto.repair=false"));
    }

    @Test
    public void anUnknownIntrinsicIsNamed() throws Exception {
        assertRefused("rvcrypto.disable names 'rot13'", EAGER.with("-Drvcrypto.disable=updateBytesCRC32,rot13"));
    }

    @Test
    public void aWrongValueOfEagerIsNamed() throws Exception {
        assertRefused("rvcrypto.eager is 'yes'", LAZY.with("-Drvcrypto.eager=yes"));
    }

    @Test
    public void aStrippedJvmIsRefused() throws Exception {
        Path flags = Files.writeString(TestTools.scratch("flags").resolve("flags"), LAZY.launch("flags").assertSuccess().out());
        Guest stripped = Guest.on("vcrypto").jit("off").environment("RVCRYPTO_JDK", AlteredJdk.stripped().toString());
        assertRefused("is it stripped?", stripped.with("@" + flags).eager().withoutC2());
    }

    @Test
    public void doctorSaysThatLinuxHasNoHwprobe() throws Exception {
        Path flags = Files.writeString(TestTools.scratch("flags").resolve("flags"), LAZY.launch("flags").assertSuccess().out());
        // The command itself would first make a class-data archive for this JDK.
        String report = Guest.on("vcrypto").jit("off").environment("RVCRYPTO_JDK", AlteredJdk.withoutHwprobe().toString())
                .launch("java", "@" + flags, "-XX:TieredStopAtLevel=1", "org.rvcrypto.graal.agent.Tool", "Doctor").assertSuccess().out();
        assertTrue(report, report.matches("(?s).*, without riscv_hwprobe\n.*\nVLEN +none\n.*no answer to riscv_hwprobe.*rvcrypto.with.*"));
    }

    @Test
    public void aMissingJarOrMainClassEndsAsOnTheStockJvm() throws Exception {
        assertEquals(new Guest.Result(1, "", "Error: Unable to access jarfile missing.jar\n"), LAZY.launch("java", "-jar", "missing.jar"));
        Guest.Result result = LAZY.launch("java", "-XX:TieredStopAtLevel=1", "Missing");
        assertEquals(new Guest.Result(1, "", """
                Error: Could not find or load main class Missing
                Caused by: java.lang.ClassNotFoundException: Missing
                """), result);
    }

    /** Under count, a kernel that ran would add a line. */
    private static void assertRefused(String reason, Guest guest) throws Exception {
        Guest.Result result = guest.run(Checksums.class).assertSuccess();
        assertEquals(result.toString(), Checksums.EXPECTED, result.out());
        // HotSpot adds a warning of its own when it turns JVMCI off.
        List<String> lines = result.err().lines().filter(line -> !line.contains("VM warning: JVMCI")).toList();
        assertTrue(result.toString(), lines.size() == 1 && lines.getFirst().startsWith("rvcrypto: running without kernels: ")
                && lines.getFirst().contains(reason));
    }
}
