// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Our assembler against LLVM's: the same bytes for every instruction, and a refusal wherever LLVM refuses. */
public class EncodingTest {
    private static final List<Sample> SAMPLES = Stream.concat(ScalarSamples.all().stream(), VectorSamples.all().stream()).toList();
    /** A forward branch keeps its four bytes, since its distance is unknown when it is emitted. */
    private static final List<Sample> COMPRESSIBLE = Stream.concat(SAMPLES.stream(), ScalarSamples.nearCompressedForms().stream())
            .filter(sample -> !sample.text().matches("(beq|bne|jal) .*, [1-9]\\d*")).toList();

    /** Privileged instructions, and halfwords that are only hints or are illegal by design. */
    private static final Set<String> NOT_FOR_US = Set.of("mret", "sret", "dret", "wfi", "sfence.vma", "c.slli64", "c.srli64", "c.srai64", "c.unimp");

    @Test
    public void everyInstruction() throws Exception {
        assertAgree(SAMPLES, Sample.ALL_BUT_C, Llvm.encode(List.of(Sample.ALL_BUT_C), SAMPLES));
    }

    @Test
    public void compressesWhateverLlvmDoes() throws Exception {
        assertAgree(COMPRESSIBLE, Sample.EVERYTHING, Llvm.encode(List.of(Sample.EVERYTHING), COMPRESSIBLE));
    }

    @Test
    public void compressesNothingInsideUncompressed() {
        assertAgree(COMPRESSIBLE.stream().map(Sample::uncompressed).toList(), Sample.EVERYTHING,
                COMPRESSIBLE.stream().map(sample -> sample.encode(Sample.ALL_BUT_C)).toList());
    }

    /** On bare RV64I, and with each extension alone. LLVM replaces a few missing instructions with others, which counts as a refusal. */
    @Test
    public void everyInstructionNeedsTheExtensionsThatLlvmAsksFor() throws Exception {
        Set<String> seen = new HashSet<>();
        List<Sample> samples = SAMPLES.stream().filter(sample -> sample.isAccepted() && seen.add(sample.mnemonic())).toList();
        List<CpuTarget> targets = Stream.of(Extension.values()).filter(each -> each != Extension.C).map(EncodingTest::alone).toList();
        List<String> theirs = Llvm.encode(targets, samples);
        for (int t = 0; t < targets.size(); t++) {
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < samples.size(); i++) {
                String bytes = theirs.get(t * samples.size() + i);
                expected.add(bytes.equals(samples.get(i).encode(Sample.ALL_BUT_C)) ? bytes : Sample.REFUSED);
            }
            assertAgree(samples, targets.get(t), expected);
        }
    }

    @Test
    public void noInstructionIsMissing() throws Exception {
        Set<String> missing = Llvm.mnemonics(opcodeSpace());
        assertTrue("the sweep reaches every corner", missing.containsAll(List.of("c.fsdsp", "sha512sig1", "vsuxseg8ei64.v", "vid.v", "vgmul.vv")));
        missing.removeAll(Llvm.mnemonics(Stream.concat(SAMPLES.stream().map(sample -> sample.encode(Sample.ALL_BUT_C)),
                COMPRESSIBLE.stream().map(sample -> sample.encode(Sample.EVERYTHING))).filter(bytes -> !bytes.equals(Sample.REFUSED)).distinct()));
        missing.removeAll(NOT_FOR_US);
        assertEquals(Set.of(), missing);
    }

    /** Every halfword; and every opcode, funct3 and funct7, with all values of the register field that selects among unary instructions. */
    private static Stream<String> opcodeSpace() {
        Stream.Builder<String> all = Stream.builder();
        IntStream.range(0, 1 << 16).filter(half -> half % 4 != 3)
                .forEach(half -> all.add(HexFormat.of().toHexDigits(Short.reverseBytes((short) half))));
        Set<Integer> selectByRs2 = Set.of(0x07, 0x0f, 0x13, 0x1b, 0x27, 0x53, 0x73);
        Set<Integer> selectByRs1 = Set.of(0x57, 0x77);
        for (int opcode = 3; opcode < 0x80; opcode += 4) {
            boolean longerThanFourBytes = opcode % 32 == 31;
            int selectors = longerThanFourBytes ? 0 : selectByRs2.contains(opcode) || selectByRs1.contains(opcode) ? 32 : 1;
            for (int rest = 0; rest < 1024 * selectors; rest++) {
                int word = opcode | rest % 8 << 12 | rest / 8 % 128 << 25 | rest / 1024 << (selectByRs1.contains(opcode) ? 15 : 20);
                all.add(HexFormat.of().toHexDigits(Integer.reverseBytes(word)));
            }
        }
        return all.build();
    }

    /** With what it contains and what it cannot exist without. {@code FAST_MISALIGNED} has no instructions, so it gives bare RV64I. */
    private static CpuTarget alone(Extension extension) {
        Set<Extension> all = EnumSet.of(extension);
        extension.subset().ifPresent(all::add);
        if (extension.isVector()) {
            all.addAll(List.of(Extension.V, Extension.D));
        }
        if (all.contains(Extension.D)) {
            all.add(Extension.F);
        }
        return CpuTarget.of(all);
    }

    private static void assertAgree(List<Sample> samples, CpuTarget target, List<String> expected) {
        List<String> differences = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < samples.size(); i++) {
            String ours = samples.get(i).encode(target);
            if (!ours.equals(expected.get(i)) && seen.add(samples.get(i).mnemonic())) {
                differences.add(samples.get(i).text() + ": " + ours + ", not " + expected.get(i));
            }
        }
        assertTrue("on " + target.extensions() + "\n" + String.join("\n", differences), differences.isEmpty());
    }
}
