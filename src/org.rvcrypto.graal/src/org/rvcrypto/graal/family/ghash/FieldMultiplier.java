// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Multiplies an element of GHASH's field by a key, with three word products (Karatsuba).
 *
 * <p>The JDK's two longs hold the coefficients in reverse. Read as they stand, they are an element modulo the reversed polynomial
 * Q = x^128 + x^127 + x^126 + x^121 + 1, and GHASH's product is a b x^-127 (RFC 8452, appendix A). So a key is first multiplied by x, and
 * Montgomery's reduction divides the product by x^128. The product of two such keys is again such a key.
 */
abstract class FieldMultiplier {
    /** The upper word of Q. */
    static final long MODULUS = 0xc2L << 56;

    enum Half { LOW, HIGH, SUM }

    /** Loads H x. */
    static void loadKey(RISCV64MacroAssembler asm, Register subkeys, Register keyHigh, Register keyLow, Register overflow, Register temp) {
        asm.emit(LD, keyHigh, subkeys, 0);
        asm.emit(LD, keyLow, subkeys, 8);
        asm.emit(SRAI, overflow, keyHigh, 63);
        asm.emit(SRLI, temp, keyLow, 63);
        asm.emit(SLLI, keyHigh, keyHigh, 1);
        asm.emit(SLLI, keyLow, keyLow, 1);
        asm.emit(OR, keyHigh, keyHigh, temp);
        asm.emit(ANDI, temp, overflow, MODULUS >>> 56);
        asm.emit(SUB, keyLow, keyLow, overflow);
        asm.emit(SLLI, temp, temp, 56);
        asm.emit(XOR, keyHigh, keyHigh, temp);
    }

    /** Loads the constants that {@link #setKey} and {@link #multiply} need. */
    abstract void start();

    /** The two registers must keep their values for as long as this key is used. */
    abstract void setKey(Register keyHigh, Register keyLow);

    /** Leaves no part of a key in memory. */
    void finish() {
    }

    /** The carry-less product of a word, or of each lane, and a half of the key. */
    abstract Pair product(Term word, Half half);

    /** The same with {@link #MODULUS}. */
    abstract Pair timesModulus(Term word);

    final Pair multiply(Pair x) {
        Term sum = x.high().xor(x.low());
        return reduce(product(x.low(), Half.LOW), product(x.high(), Half.HIGH), product(sum, Half.SUM));
    }

    /** Joins the three products, then cancels words 0 and 1 with multiples of Q. */
    final Pair reduce(Pair ofLow, Pair ofHigh, Pair ofSum) {
        Term word0 = ofLow.low();
        Term shared = ofLow.high().xor(ofHigh.low()).xor(word0);
        Pair middle = new Pair(shared.xor(ofSum.low()), shared.xor(ofSum.high().xor(ofHigh.high()))).xor(timesModulus(word0));
        return new Pair(middle.high(), ofHigh.high().xor(middle.low())).xor(timesModulus(middle.low()));
    }
}
