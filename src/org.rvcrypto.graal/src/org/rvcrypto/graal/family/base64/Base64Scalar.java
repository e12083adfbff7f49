// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64;

import static org.rvcrypto.graal.asm.Abi.A0;
import static org.rvcrypto.graal.asm.Abi.A1;
import static org.rvcrypto.graal.asm.Abi.A2;
import static org.rvcrypto.graal.asm.Abi.A3;
import static org.rvcrypto.graal.asm.Abi.A4;
import static org.rvcrypto.graal.asm.Abi.A5;
import static org.rvcrypto.graal.asm.Abi.A6;
import static org.rvcrypto.graal.asm.Abi.A7;
import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.T2;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.BranchOp.BGEU;
import static org.rvcrypto.graal.asm.BranchOp.BLT;
import static org.rvcrypto.graal.asm.BranchOp.BLTU;
import static org.rvcrypto.graal.asm.ImmediateOp.ADDI;
import static org.rvcrypto.graal.asm.ImmediateOp.ANDI;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.asm.ImmediateOp.SRLI;
import static org.rvcrypto.graal.asm.MemoryOp.LB;
import static org.rvcrypto.graal.asm.MemoryOp.LBU;
import static org.rvcrypto.graal.asm.MemoryOp.SB;
import static org.rvcrypto.graal.asm.RegisterOp.ADD;
import static org.rvcrypto.graal.asm.RegisterOp.OR;
import static org.rvcrypto.graal.asm.RegisterOp.SUB;
import static org.rvcrypto.graal.family.base64.Alphabet.GROUP_BYTES;
import static org.rvcrypto.graal.family.base64.Alphabet.GROUP_CHARS;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * Base64 by tables, as in the JDK, but without its range checks.
 * Extensions: none. Contract: {@code Base64Blocks.ENCODE}, {@code BASE64_DECODE}. Clobbers: a0-a7, t0-t2.
 */
public final class Base64Scalar {
    private static final int UNROLLED = 4;
    private static final int BITS = 6;

    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register GROUPS = A2;
    private static final Register IS_URL = A3;
    private static final Register END = A2;
    private static final Register LAST_RUN = A3;
    private static final Register TABLE = A4;
    private static final Register START = A5;
    private static final List<Register> FIELDS = List.of(A6, A7, T0, T1);

    private final RISCV64MacroAssembler asm;

    private Base64Scalar(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel encoder() {
        return new Kernel("tables", Timing.TABLES, asm -> new Base64Scalar(asm).encode());
    }

    public static Kernel decoder() {
        return new Kernel("tables", Timing.TABLES, asm -> new Base64Scalar(asm).decode());
    }

    private void encode() {
        Alphabet.choose(asm, IS_URL, alphabet -> asm.la(TABLE, asm.constant(alphabet.characters())));
        asm.emit(SLLI, T0, GROUPS, 1);
        asm.emit(ADD, END, GROUPS, T0);
        eachGroup(GROUP_BYTES, GROUP_CHARS, this::encodeGroup);
    }

    private void encodeGroup(int group) {
        Register bits = FIELDS.getLast();
        for (int i = 0; i < GROUP_BYTES; i++) {
            asm.emit(LBU, FIELDS.get(i + 1), IN, GROUP_BYTES * group + i);
        }
        asm.emit(SLLI, FIELDS.get(2), FIELDS.get(2), Byte.SIZE);
        asm.emit(SLLI, T2, FIELDS.get(1), 2 * Byte.SIZE);
        asm.emit(OR, bits, bits, FIELDS.get(2));
        asm.emit(SRLI, FIELDS.get(0), FIELDS.get(1), Byte.SIZE - BITS);
        asm.emit(OR, bits, bits, T2);
        asm.emit(SRLI, FIELDS.get(1), bits, 2 * BITS);
        asm.emit(SRLI, FIELDS.get(2), bits, BITS);
        FIELDS.stream().skip(1).forEach(field -> asm.emit(ANDI, field, field, Alphabet.SIZE - 1));
        lookUp();
        for (int i = 0; i < GROUP_CHARS; i++) {
            asm.emit(SB, FIELDS.get(i), OUT, GROUP_CHARS * group + i);
        }
    }

    private void decode() {
        List<Label> stops = Stream.generate(Label::new).limit(UNROLLED).toList();
        Alphabet.choose(asm, IS_URL, alphabet -> asm.la(TABLE, asm.constant(alphabet.inverse())));
        asm.mv(START, OUT);
        asm.emit(SLLI, END, GROUPS, 2);
        eachGroup(GROUP_CHARS, GROUP_BYTES, group -> decodeGroup(group, stops.get(group)));
        asm.jmp(stops.getFirst());
        // Each stop falls through the earlier ones, and so counts the groups before its own.
        for (int group = UNROLLED - 1; group > 0; group--) {
            asm.bind(stops.get(group));
            asm.emit(ADDI, OUT, OUT, GROUP_BYTES);
        }
        asm.bind(stops.getFirst());
        asm.emit(SUB, A0, OUT, START);
    }

    private void decodeGroup(int group, Label stop) {
        Register bits = FIELDS.getLast();
        for (int i = 0; i < GROUP_CHARS; i++) {
            asm.emit(LBU, FIELDS.get(i), IN, GROUP_CHARS * group + i);
        }
        lookUp();
        for (int i = 0; i < GROUP_CHARS - 1; i++) {
            asm.emit(SLLI, FIELDS.get(i), FIELDS.get(i), BITS * (GROUP_CHARS - 1 - i));
        }
        asm.emit(OR, FIELDS.get(0), FIELDS.get(0), FIELDS.get(1));
        asm.emit(OR, bits, bits, FIELDS.get(2));
        asm.emit(OR, bits, bits, FIELDS.get(0));
        asm.branch(BLT, bits, ZERO, stop);
        asm.emit(SRLI, FIELDS.get(0), bits, 2 * Byte.SIZE);
        asm.emit(SB, bits, OUT, GROUP_BYTES * group + 2);
        asm.emit(SRLI, FIELDS.get(1), bits, Byte.SIZE);
        asm.emit(SB, FIELDS.get(0), OUT, GROUP_BYTES * group);
        asm.emit(SB, FIELDS.get(1), OUT, GROUP_BYTES * group + 1);
    }

    private void lookUp() {
        FIELDS.forEach(field -> asm.emit(ADD, field, field, TABLE));
        FIELDS.forEach(field -> asm.emit(LB, field, field, 0));
    }

    /** {@link #END} comes in as the length of the input. */
    private void eachGroup(int inBytes, int outBytes, IntConsumer group) {
        asm.emit(ADD, END, END, IN);
        for (int run : new int[] {UNROLLED, 1}) {
            Label done = new Label();
            asm.emit(ADDI, LAST_RUN, END, -run * inBytes);
            asm.branch(BLTU, LAST_RUN, IN, done);
            Label loop = asm.here();
            IntStream.range(0, run).forEach(group);
            asm.emit(ADDI, IN, IN, run * inBytes);
            asm.emit(ADDI, OUT, OUT, run * outBytes);
            asm.branch(BGEU, LAST_RUN, IN, loop);
            asm.bind(done);
        }
    }
}
