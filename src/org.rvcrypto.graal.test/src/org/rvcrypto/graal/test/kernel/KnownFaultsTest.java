// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.rvcrypto.graal.runtime.isa.CpuReport.*;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.Aes;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.Gcm;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.isa.Linux;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;
import org.rvcrypto.graal.test.reference.Reference;

/** Faults that other implementations have shipped, each with its trigger. jdk is openjdk/jdk, and ossl is openssl/openssl. */
public class KnownFaultsTest {
    private static final KernelCall.Placement AT_GUARD_PAGE = new KernelCall.Placement(true, 0, 0);
    private static final long KEY_MISALIGNED_VECTOR = 10;
    private static final long SLOW = 2;
    private static final long FAST = 3;
    private static final long UNSUPPORTED = 4;
    private static final long V_BIT = 1 << 2;
    private static final long ZVKB_BIT = 1 << 19;
    private static final long ZVKG_BIT = 1 << 20;
    private static final long ZVKNED_BIT = 1 << 21;
    private static final long ZVE32X_BIT = 1L << 37;
    private static final long ALL_BITS = -1;
    private static final List<KernelUnderTest> KERNELS = KernelUnderTest.all();

    /** ossl#28684, intel/isa-l_crypto#169, Linux 1cd5bb6e9e02: a crash on hardware, of which QEMU showed nothing. */
    @Test
    public void vectorKernelsTakeDataAtAnyOffset() throws Exception {
        trace(kernels(each -> each.vlen() == 128), 200, 1, 2, 3, 4, 5, 6, 7);
    }

    /** jdk#27445, llvm/llvm-project#88029 */
    @Test
    public void fastMisalignedScalarsSayNothingOfVectors() throws Exception {
        Map<Long, Long> hwprobe = Map.of(KEY_EXTENSIONS, ALL_BITS, KEY_MISALIGNED_SCALAR, FAST, KEY_MISALIGNED_VECTOR, UNSUPPORTED);
        trace(chosenFor(hwprobe), 600, 1);
    }

    /** ossl#31182, jdk#23903: a misaligned ld was emulated, a hundred times as slow as byte loads. */
    @Test
    public void aCpuThatEmulatesMisalignedScalarsGetsNone() throws Exception {
        for (long bits : new long[] {ALL_BITS, ALL_BITS & ~V_BIT, 0}) {
            List<KernelUnderTest> chosen = chosenFor(Map.of(KEY_EXTENSIONS, bits, KEY_MISALIGNED_SCALAR, SLOW));
            chosen.forEach(each -> assertFalse(each.toString(), each.kernel().needs().contains(FAST_MISALIGNED)));
            trace(chosen, 200, 1, 4);
        }
    }

    /** ossl#20149, jdk#15680. {@link HarnessCatchesFaultsTest} shows that QEMU spoils those elements. */
    @Test
    public void partlyFilledGroupsDoNotRelyOnAgnosticElements() throws Exception {
        exercise(kernels(each -> each.vlen() == 512), 17, 48, 1000);
    }

    /** intel/isa-l db7f1db: tables of 16 bytes were loaded at full width. */
    @Test
    public void longVectorsDoNotOverrunShortBuffersOrTables() throws Exception {
        trace(kernels(each -> each.vlen() == 1024), 16, 0);
    }

    /** ossl#24070 */
    @Test
    public void theLastPartialBlockOf1023BytesAtVlen256() throws Exception {
        exercise(kernels(each -> each.vlen() == 256), 1023);
    }

    /** jdk#19785: code built for one VLEN ran at another. */
    @Test
    public void oneEmissionServesEveryVlen() throws Exception {
        for (KernelUnderTest subject : kernels(each -> each.vlen() == 128)) {
            Kernel.Code code = subject.kernel().assemble();
            for (int vlen : new int[] {128, 256}) {
                try (Machine machine = new Machine(QemuCpu.exactlyFor(subject.kernel(), vlen))) {
                    machine.load(code);
                    subject.check(machine, AT_GUARD_PAGE, 5000, 0, Inputs.Fill.RANDOM, 1);
                }
            }
        }
    }

    /** ossl#30714. V promises a VLEN of 128; the embedded profiles, which may also have Zvkned, do not. */
    @Test
    public void zvknedWithoutVIsNotUsed() {
        assertNoVectors(Linux.report(Map.of(KEY_EXTENSIONS, ZVE32X_BIT | ZVKB_BIT | ZVKG_BIT | ZVKNED_BIT), false));
    }

    /** ossl#30714 */
    @Test
    public void zvknedMayComeWithoutZvkbOrZvkg() throws Exception {
        for (long companion : new long[] {0, ZVKB_BIT, ZVKG_BIT}) {
            Map<Long, Long> hwprobe = Map.of(KEY_EXTENSIONS, V_BIT | ZVKNED_BIT | companion);
            try (Machine machine = new Machine(new QemuCpu(Linux.report(hwprobe, false).reported(), 128))) {
                for (KernelUnderTest subject : chosenFor(hwprobe)) {
                    machine.load(subject.kernel().assemble());
                    subject.check(machine, AT_GUARD_PAGE, 600, 0, Inputs.Fill.RANDOM, 1);
                }
            }
        }
    }

    /** zlib-ng/zlib-ng#1826: a lane overflowed, and so did the scalar tail. */
    @Test
    public void adler32OfMegabytesOfOnesWithAnOddTail() throws Exception {
        run(of(ZipChecksums.ADLER32), (subject, machine) -> subject.check(machine, AT_GUARD_PAGE, (3 << 20) + 5551, 0, Inputs.Fill.ONES, 1));
    }

    /** ibmruntimes/openj9-openjdk-jdk#440 */
    @Test
    public void aCrcSeedWithItsSignBitSet() throws Exception {
        run(of(ZipChecksums.CRC32, ZipChecksums.CRC32C), (subject, machine) -> {
            int polynomial = subject.routine() == ZipChecksums.CRC32 ? Reference.CRC32_POLYNOMIAL : Reference.CRC32C_POLYNOMIAL;
            for (int length : new int[] {0, 1, 3, 8, 100, 20_000}) {
                KernelCall call = new KernelCall(machine, AT_GUARD_PAGE);
                byte[] data = inputs(length).secrets().bytes(length);
                long crc = call.run(Integer.MIN_VALUE, call.data(data, false).address(), length);
                assertEquals(Reference.crc(polynomial, Integer.MIN_VALUE, data), (int) crc);
            }
        });
    }

    /** jdk#25281, wolfSSL/wolfssl#5489 */
    @Test
    public void ctrCarriesThroughAll128BitsInTheMiddleOfABatch() throws Exception {
        run(of(BlockModes.CTR), (_, machine) -> IntStream.of(4, 8, 16).forEach(ones -> aes(machine, BlockModes.CTR, 1000)
                .ctr(counterBeforeWrap(ones, 3))));
    }

    /** haskell-crypto/cryptonite#290 */
    @Test
    public void gcmWrapsAt32BitsAndCarriesNothing() throws Exception {
        run(of(Gcm.CRYPT), (_, machine) -> IntStream.of(4, 8, 16).forEach(ones -> aes(machine, Gcm.CRYPT, 1024).gcm(counterBeforeWrap(ones, 2))));
    }

    /** JDK-8330611 */
    @Test
    public void theTailOfCtrEndsAtAGuardPage() throws Exception {
        exercise(of(BlockModes.CTR), IntStream.range(1, 16).flatMap(tail -> IntStream.of(tail, 256 + tail)).toArray());
    }

    /** JDK-8390765. Variant 0 has the shortest schedule, of 44 ints. */
    @Test
    public void theShortestKeyScheduleEndsAtAGuardPage() throws Exception {
        exercise(kernels(Aes.FAMILY.routines()::contains), 16, 512);
    }

    /** JDK-8283022: the caller with direct buffers counts on all 512 bytes being done. */
    @Test
    public void gcmFinishesACallOfExactly512Bytes() throws Exception {
        exercise(of(Gcm.CRYPT), 512);
    }

    /** intel/isa-l_crypto#143, jdk#11121. GCM never decrypts in place. */
    @Test
    public void cbcDecryptsInPlaceAndWithItsOutput32BytesBehind() throws Exception {
        run(of(BlockModes.CBC_DECRYPT), (_, machine) -> {
            for (int length : new int[] {16, 48, 2064}) {
                for (int lead : new int[] {0, 32}) {
                    new AesExercise(new KernelCall(machine, AT_GUARD_PAGE), inputs(length), BlockModes.CBC_DECRYPT, _ -> lead)
                            .chained(AesOracles::cbc);
                }
            }
        });
    }

    /** zlib-ng/zlib-ng#1705, jdk#15898: such kernels set V in AT_HWCAP for RVV 0.7.1, and have no hwprobe. */
    @Test
    public void aVendorKernelWithoutHwprobeGetsNoVectors() {
        assertNoVectors(Linux.report(Map.of(), false));
    }

    /** rust-lang/stdarch#1762 */
    @Test
    public void vectorsThatPrctlTurnedOffAreNotUsed() {
        assertNoVectors(Linux.report(Map.of(KEY_EXTENSIONS, ALL_BITS), true));
    }

    /** bytecodealliance/rustix#1570. The machine spoils the vector unit before each run, and variant 1 of GHASH runs twice on one object. */
    @Test
    public void noVectorStateLivesFromOneCallToTheNext() throws Exception {
        run(of(Ghash.BLOCKS), (subject, machine) -> subject.check(machine, AT_GUARD_PAGE, 4096, 1, Inputs.Fill.RANDOM, 1));
    }

    /** Linux 43169328c7b4: s0 held data, which broke stack walks. Scalar kernels are the ones short of registers. */
    @Test
    public void theFramePointerNeverHoldsData() throws Exception {
        trace(chosenFor(Map.of()), 300, 0);
    }

    private static List<KernelUnderTest> kernels(Predicate<KernelUnderTest> wanted) {
        return KERNELS.stream().filter(wanted).toList();
    }

    private static List<KernelUnderTest> of(Routine... routines) {
        return kernels(each -> List.of(routines).contains(each));
    }

    private static List<KernelUnderTest> chosenFor(Map<Long, Long> hwprobe) {
        return chosenFor(Linux.report(hwprobe, false));
    }

    private static List<KernelUnderTest> chosenFor(CpuReport report) {
        Set<Extension> cpu = report.usable(CpuOverrides.NONE);
        return Catalogue.INTRINSICS.stream().map(routine -> new KernelUnderTest(routine, SelfContained.chosen(routine, cpu), 128)).toList();
    }

    private static void assertNoVectors(CpuReport report) {
        assertEquals(List.of(), chosenFor(report).stream().filter(each -> each.kernel().needs().stream().anyMatch(Extension::isVector)).toList());
    }

    private static void run(List<KernelUnderTest> subjects, BiConsumer<KernelUnderTest, Machine> check) throws IOException, InterruptedException {
        for (KernelUnderTest subject : subjects) {
            try (Machine machine = subject.start()) {
                check.accept(subject, machine);
            } catch (AssertionError e) {
                throw new AssertionError(subject + ": " + e.getMessage(), e);
            }
        }
    }

    private static void exercise(List<KernelUnderTest> subjects, int... lengths) throws IOException, InterruptedException {
        run(subjects, (subject, machine) -> {
            for (int length : lengths) {
                IntStream.range(0, 6).forEach(variant -> subject.check(machine, AT_GUARD_PAGE, length, variant, Inputs.Fill.RANDOM, variant));
            }
        });
    }

    private static void trace(List<KernelUnderTest> subjects, int length, int... offsets) throws IOException, InterruptedException {
        for (KernelUnderTest subject : subjects) {
            try (TraceSweep sweep = new TraceSweep(subject)) {
                for (int offset : offsets) {
                    sweep.checkAccesses(new TraceSweep.Shape(new KernelCall.Placement(false, offset, 0), length, offset, Inputs.Fill.RANDOM));
                }
            }
        }
    }

    private static Inputs inputs(int length) {
        return new Inputs(length, 0, Inputs.Fill.RANDOM, 1);
    }

    private static AesExercise aes(Machine machine, Routine routine, int length) {
        return new AesExercise(new KernelCall(machine, AT_GUARD_PAGE), inputs(length), routine);
    }

    /** Its last bytes wrap after this many blocks. */
    private static byte[] counterBeforeWrap(int bytes, int blocks) {
        byte[] counter = new byte[16];
        Arrays.fill(counter, 16 - bytes, 16, (byte) -1);
        counter[15] = (byte) -blocks;
        return counter;
    }
}
