// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * Adler-32 a word at a time, in four 16-bit lanes.
 * Extensions: none. Contract: {@code ZipChecksums.ADLER32}. Clobbers: a0-a7, t0-t6.
 *
 * <p>Over a block of up to 16 words, EVEN sums the even bytes by lane and EVEN_BEFORE sums EVEN as it stood before each word. The odd bytes
 * are summed likewise, but from word &gt;&gt; 8 with no mask: the even bytes that this lets in add up to (EVEN &gt;&gt; 16) &lt;&lt; 8, which is
 * taken out once a block. A byte of lane j then weighs 8 for each later word, plus 2 * (3 - j) + 1, plus 1 if it is even.
 */
public final class AdlerScalar {
    /** With more words, the sum of two lanes of the BEFORE registers could overflow. */
    private static final int BLOCK = 16 * Long.BYTES;
    private static final int WORTH_WORDS = 16;
    private static final int LANE_BITS = 16;
    private static final int TOP_LANE = Long.SIZE - LANE_BITS;

    /** The multipliers leave a weighted sum of the lanes in the top one. */
    private enum Pattern {
        EVEN_BYTES(0x00ff_00ff_00ff_00ffL),
        EVEN_LANES(0x0000_ffff_0000_ffffL),
        TIMES_ONE(0x0001_0001_0001_0001L),
        TIMES_LATER_LANES(0x0003_0002_0001_0000L);

        private final long bits;

        Pattern(long bits) {
            this.bits = bits;
        }
    }

    private static final Register LOW = AdlerSums.LOW;
    private static final Register HIGH = AdlerSums.HIGH;
    private static final Register DATA = A1;
    private static final Register LENGTH = A2;
    private static final Register END = A2;
    private static final Register EVEN = A4;
    private static final Register ODD = A5;
    private static final Register EVEN_BEFORE = A6;
    private static final Register ODD_BEFORE = A7;
    private static final Register LIMIT = T4;
    private static final Register BYTE_MASK = T5;
    private static final Register PATTERNS = T6;
    private static final List<Register> WORDS = List.of(T1, T2);

    private final RISCV64MacroAssembler asm;

    private AdlerScalar(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel kernel() {
        return new Kernel("scalar", Timing.CONSTANT, asm -> new AdlerScalar(asm).emit());
    }

    private void emit() {
        Label bytes = new Label();
        AdlerSums.unpack(asm);
        asm.emit(SLTIU, T0, LENGTH, WORTH_WORDS);
        asm.emit(ADD, END, DATA, LENGTH);
        asm.branch(BNE, T0, ZERO, bytes);
        asm.la(PATTERNS, asm.constant(Stream.of(Pattern.values()).mapToLong(pattern -> pattern.bits).toArray()));
        load(BYTE_MASK, Pattern.EVEN_BYTES);
        asm.emit(ADDI, LIMIT, DATA, Long.BYTES - 1);
        asm.emit(ANDI, LIMIT, LIMIT, -Long.BYTES);
        absorbBytesUpTo(LIMIT);
        absorbBlocks();
        absorbWords(bytes);
        asm.bind(bytes);
        absorbBytesUpTo(END);
        AdlerSums.reduceAndPack(asm);
    }

    private void absorbBytesUpTo(Register limit) {
        Label done = new Label();
        asm.branch(BEQ, DATA, limit, done);
        Label loop = asm.here();
        asm.emit(LBU, T0, DATA, 0);
        asm.emit(ADDI, DATA, DATA, 1);
        asm.emit(ADD, LOW, LOW, T0);
        asm.emit(ADD, HIGH, HIGH, LOW);
        asm.branch(BNE, DATA, limit, loop);
        asm.bind(done);
    }

    private void absorbBlocks() {
        Label done = new Label();
        measure(BLOCK, done);
        Label piece = asm.here();
        asm.li(T0, AdlerSums.MOST_UNREDUCED);
        asm.limit(LIMIT, T0);
        asm.emit(ADD, LIMIT, LIMIT, DATA);
        Label loop = asm.here();
        asm.emit(LD, ODD, DATA, 0);
        asm.emit(LD, WORDS.get(1), DATA, Long.BYTES);
        asm.emit(SLLI, T3, LOW, Integer.numberOfTrailingZeros(BLOCK));
        asm.emit(ADD, HIGH, HIGH, T3);
        asm.emit(AND, EVEN_BEFORE, ODD, BYTE_MASK);
        asm.emit(SRLI, ODD_BEFORE, ODD, Byte.SIZE);
        for (int i = 1; i < BLOCK / Long.BYTES; i++) {
            if (i + 1 < BLOCK / Long.BYTES) {
                asm.emit(LD, WORDS.get((i + 1) % 2), DATA, (i + 1) * Long.BYTES);
            }
            addWord(WORDS.get(i % 2), i == 1);
        }
        asm.emit(ADDI, DATA, DATA, BLOCK);
        addLanesToSums();
        asm.branch(BNE, DATA, LIMIT, loop);
        measure(BLOCK, done);
        AdlerSums.reduce(asm);
        asm.jmp(piece);
        asm.bind(done);
    }

    private void absorbWords(Label none) {
        measure(Long.BYTES, none);
        asm.emit(MUL, T3, LOW, LIMIT);
        asm.emit(ADD, LIMIT, LIMIT, DATA);
        List.of(EVEN, ODD, EVEN_BEFORE, ODD_BEFORE).forEach(sum -> asm.li(sum, 0));
        Label loop = asm.here();
        asm.emit(LD, WORDS.getFirst(), DATA, 0);
        asm.emit(ADDI, DATA, DATA, Long.BYTES);
        addWord(WORDS.getFirst(), false);
        asm.branch(BNE, DATA, LIMIT, loop);
        asm.emit(ADD, HIGH, HIGH, T3);
        addLanesToSums();
    }

    /** LIMIT = the bytes that are left in whole units. */
    private void measure(int unit, Label none) {
        asm.emit(SUB, LIMIT, END, DATA);
        asm.emit(ANDI, LIMIT, LIMIT, -unit);
        asm.branch(BEQ, LIMIT, ZERO, none);
    }

    /** Before the second word of a block, the BEFORE registers hold the first, and stand in for EVEN and ODD. */
    private void addWord(Register word, boolean second) {
        if (!second) {
            asm.emit(ADD, EVEN_BEFORE, EVEN_BEFORE, EVEN);
            asm.emit(ADD, ODD_BEFORE, ODD_BEFORE, ODD);
        }
        asm.emit(AND, T0, word, BYTE_MASK);
        asm.emit(SRLI, word, word, Byte.SIZE);
        asm.emit(ADD, EVEN, second ? EVEN_BEFORE : EVEN, T0);
        asm.emit(ADD, ODD, second ? ODD_BEFORE : ODD, word);
    }

    /** Here ODD and ODD_BEFORE become the sums of both kinds of byte. The multiplies start early, and are collected last. */
    private void addLanesToSums() {
        load(T2, Pattern.TIMES_ONE);
        asm.emit(SRLI, T0, EVEN, LANE_BITS);
        load(T3, Pattern.TIMES_LATER_LANES);
        asm.emit(SRLI, T1, EVEN_BEFORE, LANE_BITS);
        asm.emit(SLLI, T0, T0, Byte.SIZE);
        asm.emit(ADD, ODD, ODD, EVEN);
        asm.emit(SLLI, T1, T1, Byte.SIZE);
        asm.emit(SUB, ODD, ODD, T0);
        load(T0, Pattern.EVEN_LANES);
        asm.emit(ADD, ODD_BEFORE, ODD_BEFORE, EVEN_BEFORE);
        asm.emit(ADD, EVEN, EVEN, ODD);
        asm.emit(MUL, T3, ODD, T3);
        asm.emit(SUB, ODD_BEFORE, ODD_BEFORE, T1);
        asm.emit(MUL, ODD, ODD, T2);
        asm.emit(SRLI, T1, ODD_BEFORE, LANE_BITS);
        asm.emit(MUL, EVEN, EVEN, T2);

        // These lanes are too full for a multiply to add them up.
        asm.emit(AND, ODD_BEFORE, ODD_BEFORE, T0);
        asm.emit(AND, T1, T1, T0);
        asm.emit(ADD, ODD_BEFORE, ODD_BEFORE, T1);
        asm.emit(SRLI, T3, T3, TOP_LANE);
        asm.emit(SRLI, T1, ODD_BEFORE, Integer.SIZE);
        asm.emit(SRLI, ODD, ODD, TOP_LANE);
        asm.emit(ADDW, ODD_BEFORE, ODD_BEFORE, T1);
        asm.emit(SRLI, EVEN, EVEN, TOP_LANE);

        asm.emit(SLLI, T3, T3, 1);
        asm.emit(SLLI, ODD_BEFORE, ODD_BEFORE, 3);
        asm.emit(ADD, EVEN, EVEN, T3);
        asm.emit(ADD, HIGH, HIGH, ODD_BEFORE);
        asm.emit(ADD, LOW, LOW, ODD);
        asm.emit(ADD, HIGH, HIGH, EVEN);
    }

    private void load(Register register, Pattern pattern) {
        asm.emit(LD, register, PATTERNS, pattern.ordinal() * Long.BYTES);
    }
}
