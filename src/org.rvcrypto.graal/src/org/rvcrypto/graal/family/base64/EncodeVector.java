// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64;

import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.T2;
import static org.rvcrypto.graal.asm.Abi.T3;
import static org.rvcrypto.graal.asm.Abi.T4;
import static org.rvcrypto.graal.asm.Abi.T5;
import static org.rvcrypto.graal.asm.Abi.T6;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.BranchOp.BGEU;
import static org.rvcrypto.graal.asm.BranchOp.BLT;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.asm.ImmediateOp.SRLI;
import static org.rvcrypto.graal.asm.RegisterOp.ADD;
import static org.rvcrypto.graal.asm.RegisterOp.SUB;
import static org.rvcrypto.graal.asm.VectorOp.VADD;
import static org.rvcrypto.graal.asm.VectorOp.VMACC;
import static org.rvcrypto.graal.asm.VectorOp.VMERGE;
import static org.rvcrypto.graal.asm.VectorOp.VMSEQ;
import static org.rvcrypto.graal.asm.VectorOp.VMUL;
import static org.rvcrypto.graal.asm.VectorOp.VMULHU;
import static org.rvcrypto.graal.asm.VectorOp.VOR;
import static org.rvcrypto.graal.asm.VectorOp.VRGATHER;
import static org.rvcrypto.graal.asm.VectorOp.VSLIDE1DOWN;
import static org.rvcrypto.graal.asm.VectorOp.VSRL;
import static org.rvcrypto.graal.asm.VectorRegister.V0;
import static org.rvcrypto.graal.asm.VectorRegister.V16;
import static org.rvcrypto.graal.asm.VectorRegister.V8;
import static org.rvcrypto.graal.family.base64.Alphabet.GROUP_BYTES;
import static org.rvcrypto.graal.family.base64.Alphabet.GROUP_CHARS;
import static org.rvcrypto.graal.family.base64.Alphabet.LETTERS;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Base64 encoding without a table. The only gather has fixed indices, and spreads each three bytes over four lanes.
 * Extensions: V. Contract: {@code Base64Blocks.ENCODE}. Clobbers: a0-a7, t0-t6, all vector registers.
 */
public final class EncodeVector extends Strips {
    /** The high byte of a value's product with this is 0 for a capital, 1 for a small letter, and 2 from the digits on. */
    private static final int TO_CLASS = Math.ceilDiv(1 << Byte.SIZE, LETTERS);
    private static final int LETTER_GAP = 'a' - 'A' - LETTERS;
    /** Two gaps have moved the digits to 64. */
    private static final int DIGIT_GAP = '0' - 'A' - Alphabet.SIZE;

    private static final Register CLASS_FACTOR = T1;
    private static final Register LETTER_STEP = T2;
    private static final Register DIGIT_STEP = T3;
    private static final Register CAPITAL_A = T4;
    /** What 62 and 63 have become, as if they were digits. */
    private static final Register AFTER_DIGITS = T5;
    private static final Register LAST = T6;
    /** It shares its place with the mask. */
    private static final VectorRegister TEMP = V0;
    private static final VectorRegister DATA = V8;
    private static final VectorRegister SPREAD = V16;

    private EncodeVector(RISCV64MacroAssembler asm) {
        super(asm);
    }

    public static Kernel kernel() {
        return new Kernel("v", Timing.CONSTANT, asm -> new EncodeVector(asm).emit(), Extension.V);
    }

    private void emit() {
        asm.li(CLASS_FACTOR, TO_CLASS);
        asm.li(LETTER_STEP, LETTER_GAP);
        asm.li(DIGIT_STEP, DIGIT_GAP);
        asm.li(CAPITAL_A, 'A');
        asm.li(AFTER_DIGITS, '9' + 1);
        asm.li(LAST, '9' + 2);
        strips();
    }

    /** Lanes 1 to 3 of a group get its bytes. The factor of lane 0 clears it. */
    @Override
    void prepare(Lmul lmul) {
        setFactors(0, 1 << 6, 1 << 4, 1 << 2);
        lanes(CHARS, lmul);
        asm.vid(SPREAD, Masking.UNMASKED);
        asm.li(T0, (GROUP_BYTES << Byte.SIZE) / GROUP_CHARS);
        asm.emit(VMULHU, SPREAD, SPREAD, T0);
    }

    /** To keep one vl, a strip loads as many bytes as it stores. So the last groups are always left to the narrow ones. */
    @Override
    void wideStrips() {
        Register lastStart = IS_URL;
        Register start = T0;
        Label done = new Label();
        asm.emit(SLLI, lastStart, GROUPS, 2);
        asm.emit(SUB, lastStart, lastStart, CHARS);
        asm.emit(SUB, lastStart, lastStart, GROUPS);
        asm.branch(BLT, lastStart, ZERO, done);
        asm.emit(ADD, lastStart, lastStart, IN);
        asm.mv(start, OUT);
        Label loop = asm.here();
        asm.vle(Sew.E8, TEMP, IN);
        encode();
        asm.branch(BGEU, lastStart, IN, loop);
        asm.emit(SUB, T0, OUT, start);
        asm.emit(SRLI, T0, T0, 2);
        asm.emit(SUB, GROUPS, GROUPS, T0);
        asm.bind(done);
    }

    @Override
    void narrowStrip() {
        lanes(BYTES, NARROW);
        asm.vle(Sew.E8, TEMP, IN);
        lanes(CHARS, NARROW);
        encode();
    }

    private void encode() {
        asm.emit(ADD, IN, IN, BYTES);
        asm.emit(VRGATHER, DATA, TEMP, SPREAD);
        asm.emit(VMULHU, TEMP, DATA, FACTORS);
        asm.emit(VMUL, DATA, DATA, FACTORS);
        asm.emit(VSLIDE1DOWN, TEMP, TEMP, ZERO);
        asm.emit(VSRL, DATA, DATA, 2);
        asm.emit(VOR, DATA, DATA, TEMP);

        asm.emit(VMULHU, TEMP, DATA, CLASS_FACTOR);
        asm.emit(VMACC, DATA, TEMP, LETTER_STEP);
        asm.emit(VSRL, TEMP, DATA, Integer.numberOfTrailingZeros(Alphabet.SIZE));
        asm.emit(VMACC, DATA, TEMP, DIGIT_STEP);
        asm.emit(VADD, DATA, DATA, CAPITAL_A);
        asm.emit(VMSEQ, V0, DATA, AFTER_DIGITS);
        asm.emit(VMERGE, DATA, DATA, SIXTY_TWO);
        asm.emit(VMSEQ, V0, DATA, LAST);
        asm.emit(VMERGE, DATA, DATA, SIXTY_THREE);
        asm.vse(Sew.E8, DATA, OUT);
        asm.emit(ADD, OUT, OUT, CHARS);
    }
}
