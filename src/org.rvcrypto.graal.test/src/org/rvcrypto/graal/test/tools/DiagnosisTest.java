// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.tools;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.Gcm;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.runtime.Settings;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.isa.Linux;
import org.rvcrypto.graal.tools.doctor.CpuFindings;
import org.rvcrypto.graal.tools.doctor.Diagnosis;
import org.rvcrypto.graal.tools.doctor.DoctorJson;
import org.rvcrypto.graal.tools.doctor.DoctorText;
import org.rvcrypto.graal.tools.doctor.DoctorVerdict;

/** What doctor says of machines that are described to it. */
public class DiagnosisTest {
    private static final Diagnosis.Jvm WORKING = new Diagnosis.Jvm("25", "/jdk", Diagnosis.Repair.APPLIED, null, Map.of());
    private static final CpuReport NO_HWPROBE = Linux.report(Map.of(), false);
    private static final CpuReport U74 = cpu(3, 4);
    private static final CpuReport K1 = cpu(2, 3, 4, 5, 7, 16, 26);
    private static final CpuReport K3 = cpu(2, 3, 4, 5, 7, 17, 18, 19, 20, 21);

    @Test
    public void theBestKernelsLackNothingAndLeakNothing() {
        Diagnosis diagnosis = diagnose(K3, "6.18.3");
        assertEquals("zvkned-zvkg", verdict(diagnosis, Gcm.CRYPT).kernel().name());
        assertEquals(Set.of(), verdict(diagnosis, Gcm.CRYPT).lacking());
        diagnosis.leaks().forEach((operation, leaks) -> {
            if (operation.startsWith("AES")) {
                assertMatch(leaks);
            }
        });
        assertEquals(List.of(), diagnosis.leaks().get("ChaCha20-Poly1305"));
    }

    @Test
    public void withoutAesInstructionsOnlyTheChecksumsUseTables() {
        Map<String, List<String>> leaks = diagnose(U74, "6.12").leaks();
        leaks.forEach((operation, found) -> assertTrue(operation + found, !operation.startsWith("AES") || found.isEmpty()));
        assertMatch(diagnose(U74, "6.12", "rvcrypto.disable", "aescrypt_keySchedule").leaks().get("AES/GCM"), "the key schedule: .*tables.*");
        assertMatch(leaks.get("CRC32"), ".*JDK's own code", ".*sparse-zba indexes tables.*");
    }

    @Test
    public void everyAesKernelForVAloneIsSaidToGather() {
        Diagnosis diagnosis = diagnose(K1, "6.12");
        assertEquals(List.of("zkt", "zvkt"), diagnosis.cpu().latencyPromises());
        diagnosis.leaks().forEach((operation, leaks) -> assertTrue(operation + ": " + leaks,
                !operation.startsWith("AES") || !leaks.isEmpty() && leaks.stream().allMatch(leak -> leak.contains("vrgather"))));
        assertEquals(3, diagnosis.leaks().get("AES/GCM").size());
    }

    @Test
    public void aModeWithoutAKernelFollowsTheBlockCipher() {
        String ctr = BlockModes.CTR.publicName();
        Diagnosis modeOff = diagnose(K3, "6.12", "rvcrypto.disable", ctr);
        assertNull(verdict(modeOff, BlockModes.CTR).kernel());
        assertEquals("turned off by rvcrypto.disable", verdict(modeOff, BlockModes.CTR).reason());
        assertMatch(modeOff.leaks().get("AES/CTR"));
        assertMatch(diagnose(K3, "6.12", "rvcrypto.disable", ctr + ",aescrypt_encryptBlock").leaks().get("AES/CTR"), ".*Java AES indexes tables.*");
    }

    @Test
    public void aRefusalLeavesNoKernel() {
        Diagnosis working = diagnose(K3, "6.12");
        Diagnosis refused = new Diagnosis(new Diagnosis.Jvm("25", "/jdk", Diagnosis.Repair.NOT_APPLIED, "stripped", Map.of()), working.cpu(),
                working.settings());
        refused.verdicts().forEach(verdict -> assertEquals("null stripped", verdict.kernel() + " " + verdict.reason()));
        assertTrue(DoctorText.of(refused).contains("not applied: stripped"));
        assertMatch(refused.leaks().get("AES/ECB decryption"), "the key schedule.*", ".*Java AES.*");
    }

    @Test
    public void anIntrinsicWhosePinsDoNotHoldHasNoKernel() {
        Diagnosis working = diagnose(K3, "6.12");
        Diagnosis changed = new Diagnosis(new Diagnosis.Jvm("25", "/jdk", Diagnosis.Repair.APPLIED, null, Map.of(Ghash.BLOCKS, "patched")),
                working.cpu(), working.settings());
        assertEquals(List.of("ghash_processBlocks patched"), changed.verdicts().stream().filter(verdict -> verdict.kernel() == null)
                .map(verdict -> verdict.intrinsic().publicName() + " " + verdict.reason()).toList());
    }

    @Test
    public void eachReasonForAMissingExtension() {
        assertWhyNot("has no riscv_hwprobe.*rvcrypto.with", diagnose(NO_HWPROBE, "6.1.15-vendor"), Extension.ZBB);
        assertWhyNot("6.6.63 is too old.*6.8.*rvcrypto.with", diagnose(cpu(2, 3, 4), "6.6.63"), Extension.ZVKNED);
        assertWhyNot("too old.*6.5", diagnose(cpu(), "6.4.0"), Extension.ZBB);
        assertWhyNot("the CPU does not report it", diagnose(U74, "6.6.63"), Extension.V);
        assertWhyNot("the CPU does not report it", diagnose(cpu(2), "6.10"), Extension.ZVKNED);
        assertWhyNot("the CPU does not report it", diagnose(K1, "6.6.63-backports"), Extension.ZVKNED);
        assertWhyNot("the CPU does not report it", diagnose(U74, "odd"), Extension.ZBKC);
        assertWhyNot("V is not in use", diagnose(U74, "6.12"), Extension.ZVKNED);
        assertWhyNot("prctl", diagnose(Linux.report(K3.hwprobe(), true), "6.12"), Extension.ZVKNED);
        assertWhyNot("rvcrypto.without", diagnose(K3, "6.12", "rvcrypto.without", "v"), Extension.ZVKNED);
        assertWhyNot("rvcrypto.without", diagnose(K1, "6.12", "rvcrypto.without", "zbc"), Extension.ZBKC);
        assertWhyNot("rvcrypto.misaligned is slow", diagnose(U74, "6.12", "rvcrypto.misaligned", "slow"), Extension.FAST_MISALIGNED);
    }

    @Test
    public void aDeniedHwprobeIsNotBlamedOnTheKernelsAge() {
        Diagnosis container = diagnose(CpuReport.ask(new Linux(Map.of(), 1, false, null, "6.12"), CpuOverrides.NONE), "6.12");
        assertWhyNot("riscv_hwprobe is denied.*seccomp", container, Extension.ZBB);
        assertTrue(DoctorVerdict.of(container).contains("riscv_hwprobe is denied"));
    }

    @Test
    public void vIsAdvisedOnlyForACoreThatIsKnownNotToHaveTheDraft() {
        assertEquals(List.of(true, false, false), Stream.of("mvendorid\t: 0x710\nmarchid\t\t: 0x8000000058000001\n",
                "mvendorid\t: 0x5b7\nmarchid\t\t: 0x0\n", "isa\t\t: rv64imafdcvu\n")
                .map(cpuinfo -> new CpuFindings(NO_HWPROBE, CpuOverrides.NONE, "6.1.15", cpuinfo).whyNot(Extension.V).contains("rvcrypto.with"))
                .toList());
    }

    @Test
    public void theVerdictFitsAScreenAndSaysWhatIsOff() {
        assertMatch(verdictLines(diagnose(U74, "6.12")), "rvcrypto works here: all .*", "CPU: rv64gc zba zbb", "", "  AES +plain.*", "(?s).*",
                "Nothing is off.");
        assertMatch(verdictLines(diagnose(K3, "6.12", "rvcrypto.disable", "ghash_processBlocks")), "rvcrypto works here in part.*", ".*", "",
                "  AES +fastest.*", "  GHASH .* none.*", "(?s).*", "What is off:", "  ghash_processBlocks: turned off by rvcrypto.disable");
        assertMatch(verdictLines(diagnose(K3, "6.12", "rvcrypto.disable", "all")), "rvcrypto does not work here.*", ".*", "", "What is off:",
                "  all: turned off by rvcrypto.disable");
        assertMatch(verdictLines(diagnose(NO_HWPROBE, "5.15")), "(?s).*", "  zba .* more: Linux 5.15 has no riscv_hwprobe.*");
    }

    private static List<String> verdictLines(Diagnosis diagnosis) {
        List<String> lines = DoctorVerdict.of(diagnosis).lines().toList();
        assertTrue(lines.toString(), lines.size() <= 22);
        return lines;
    }

    @Test
    public void itSaysWhereHotSpotsOwnStubServes() {
        Diagnosis diagnosis = diagnose(U74, "6.12");
        List<String> lines = DoctorText.of(diagnosis).lines().filter(line -> line.contains("HotSpot's own stub")).map(String::strip).toList();
        assertMatch(lines, "multiplyToLen .* stays.*", "squareToLen .* stays.*", "mulAdd .* stays.*");
        assertEquals(3, DoctorJson.of(diagnosis).lines().filter(line -> line.matches(".*keepsHotSpotsStub.*true.*")).count());
        assertMatch(diagnosis.leaks().get("RSA, DH"), "BigInteger's divisions.*branches.*");
    }

    @Test
    public void base64LeaksInEveryKernelButTheVectorEncoder() {
        assertMatch(diagnose(K1, "6.12").leaks().get("Base64 encoding"), ".*JDK's Java code.*");
        assertMatch(diagnose(K1, "6.12").leaks().get("Base64 decoding"), ".*JDK's Java code.*", ".*masks.*");
        assertMatch(diagnose(U74, "6.12").leaks().get("Base64 decoding"), ".*JDK's Java code.*", ".*kernel tables indexes tables.*");
        assertMatch(diagnose(K1, "6.12", "rvcrypto.disable", "all").leaks().get("Base64 encoding"), "a last partial group.*",
                "the data: the JDK's Java code.*");
    }

    @Test
    public void theOwnersWordBringsKernels() {
        assertEquals("bitsliced", verdict(diagnose(NO_HWPROBE, "5.15"), BlockModes.CBC_ENCRYPT).kernel().name());
        assertEquals("v-permute", verdict(diagnose(NO_HWPROBE, "5.15", "rvcrypto.with", "v"), BlockModes.CBC_ENCRYPT).kernel().name());
    }

    private static void assertWhyNot(String regex, Diagnosis diagnosis, Extension extension) {
        assertTrue(extension + " is not missed", diagnosis.verdicts().stream().anyMatch(verdict -> verdict.lacking().contains(extension)));
        String reason = diagnosis.cpu().whyNot(extension);
        assertTrue(reason, reason.matches(".*" + regex + ".*"));
        assertTrue(reason, DoctorText.of(diagnosis).contains(reason) && DoctorJson.of(diagnosis).contains(reason));
    }

    private static void assertMatch(List<String> lines, String... regexes) {
        assertTrue(lines.toString(), String.join("\n", lines).matches(String.join("\n", regexes)));
    }

    private static Diagnosis.Verdict verdict(Diagnosis diagnosis, Routine routine) {
        return diagnosis.verdicts().stream().filter(verdict -> verdict.intrinsic() == routine).findFirst().orElseThrow();
    }

    private static Diagnosis diagnose(CpuReport cpu, String linux, String... property) {
        Settings settings = Settings.read(name -> property.length > 0 && name.equals(property[0]) ? property[1] : null, Catalogue.IDS);
        return new Diagnosis(WORKING, new CpuFindings(cpu, settings.cpu(), linux, ""), settings);
    }

    /** By hwprobe's bits. */
    private static CpuReport cpu(int... bits) {
        return Linux.report(Map.of(CpuReport.KEY_EXTENSIONS, IntStream.of(bits).mapToLong(bit -> 1L << bit).sum()), false);
    }
}
