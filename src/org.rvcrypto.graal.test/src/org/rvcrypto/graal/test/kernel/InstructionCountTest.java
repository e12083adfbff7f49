// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.support.TestTools;
import org.rvcrypto.graal.test.trace.InstructionCounter;

/** No kernel of the catalogue may execute over 3% more instructions than bench/instruction-counts.txt records for it. */
public class InstructionCountTest {
    private static final int MOST_PERCENT = 103;
    private static final String HOW_TO_RECORD = "RVCRYPTO_RECORD=1 bin/rvcrypto test InstructionCountTest";
    private static final List<Call> CALLS = List.of(new Call(16, 0, 0), new Call(256, 0, 2), new Call(1024, 5, 2), new Call(16384, 0, 0));

    /** The variant picks the key size: 0 is AES-128, and 2 is AES-256. */
    private record Call(int length, int offset, int variant) {
        @Override
        public String toString() {
            return length + " bytes" + (offset == 0 ? "" : " at offset " + offset);
        }
    }

    @Test
    public void noKernelHasGrown() throws Exception {
        Path file = TestTools.home().resolve("bench/instruction-counts.txt");
        Map<String, List<Long>> recorded = read(file);
        boolean recording = System.getenv("RVCRYPTO_RECORD") != null;
        List<String> faults = new ArrayList<>();
        for (KernelUnderTest subject : subjects().filter(KernelUnderTest::isWanted).toList()) {
            List<Long> counts = count(subject);
            if (recording) {
                recorded.put(subject.toString(), counts);
            }
            faults.addAll(faults(subject, counts, recorded.get(subject.toString())));
        }
        if (recording) {
            write(file, recorded);
        }
        assertEquals("If this is meant, record it with " + HOW_TO_RECORD + "\n", "", String.join("\n", faults));
    }

    @Test
    public void addedInstructionsAreCountedExactlyAndFailAboveTheLimit() throws Exception {
        Kernel kernel = ZipChecksums.ADLER32.kernels().getLast();
        List<Long> before = count(new KernelUnderTest(ZipChecksums.ADLER32, kernel, 0));
        int allowed = (int) (before.getFirst() * (MOST_PERCENT - 100) / 100);
        for (int added : new int[] {allowed, allowed + 1}) {
            KernelUnderTest padded = new KernelUnderTest(ZipChecksums.ADLER32, new Kernel("padded", kernel.needs(), kernel.timing(), asm -> {
                IntStream.range(0, added).forEach(_ -> asm.emit(ImmediateOp.XORI, Abi.A0, Abi.A0, 0));
                kernel.body().accept(asm);
            }), 0);
            List<Long> after = count(padded);
            assertEquals(before.stream().map(each -> each + added).toList(), after);
            assertEquals(added - allowed, faults(padded, after, before).size());
            assertEquals(1, faults(padded, after, null).size());
        }
    }

    /** The VLENs of today's boards. Two-pass GCM only calls two that are counted on their own, so one will do for it. */
    private static Stream<KernelUnderTest> subjects() {
        return Catalogue.INTRINSICS.stream().flatMap(intrinsic -> SelfContained.kernels(intrinsic).stream().flatMap(kernel -> {
            Stream<Integer> vlens = kernel.needs().contains(Extension.V) ? Stream.of(128, 256) : Stream.of(0);
            return vlens.limit(kernel.calledParts() > 0 ? 1 : 2).map(vlen -> new KernelUnderTest(intrinsic, kernel, vlen));
        }));
    }

    private static List<Long> count(KernelUnderTest subject) throws IOException, InterruptedException {
        List<Long> counts = new ArrayList<>();
        try (InstructionCounter counter = new InstructionCounter(subject.kernel(), subject.vlen())) {
            for (Call call : CALLS) {
                int variant = subject.routine().isWhole() ? counts.size() : call.variant;
                subject.check(counter.machine(), new KernelCall.Placement(false, call.offset, 0), call.length, variant, Inputs.Fill.RANDOM, 1);
                counts.add(counter.count());
            }
        }
        return counts;
    }

    private static List<String> faults(KernelUnderTest subject, List<Long> counts, List<Long> recorded) {
        if (recorded == null) {
            return List.of(subject + " has no recorded counts");
        }
        return IntStream.range(0, CALLS.size()).filter(i -> counts.get(i) * 100 > recorded.get(i) * MOST_PERCENT)
                .mapToObj(i -> subject + ", " + CALLS.get(i) + ": " + counts.get(i) + " instructions, up from " + recorded.get(i)).toList();
    }

    private static Map<String, List<Long>> read(Path file) throws IOException {
        Map<String, List<Long>> recorded = new LinkedHashMap<>();
        Files.readAllLines(file).stream().filter(line -> !line.startsWith("#")).map(line -> line.split(" +"))
                .forEach(words -> recorded.put(words[0], Stream.of(words).skip(1).map(Long::valueOf).toList()));
        return recorded;
    }

    /** In the catalogue's order, and without the kernels that have left it. */
    private static void write(Path file, Map<String, List<Long>> counts) throws IOException {
        List<String> lines = new ArrayList<>(List.of("# Instructions of one call, for " + CALLS + ".",
                "# A kernel of whole operations has its first four kinds instead.", "# Written by " + HOW_TO_RECORD));
        subjects().map(String::valueOf).filter(counts::containsKey).forEach(name -> lines.add(
                counts.get(name).stream().map(" %8d"::formatted).collect(Collectors.joining("", "%-48s".formatted(name), ""))));
        Files.write(file, lines);
    }
}
