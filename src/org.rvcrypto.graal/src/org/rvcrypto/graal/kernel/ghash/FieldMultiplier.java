// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * Multiplies an element of GHASH's field by a key, with three word products (Karatsuba).
 *
 * <p>The JDK's two longs hold the coefficients in reverse. Read as they stand, they are an element modulo the reversed polynomial
 * Q = x^128 + x^127 + x^126 + x^121 + 1, and GHASH's product is a b x^-127 (RFC 8452, appendix A). So a key is first multiplied by x, and
 * Montgomery's reduction divides the product by x^128. The product of two such keys is again such a key.
 */
abstract class FieldMultiplier<R> {
    /** The upper word of Q. */
    static final long MODULUS = 0xc2L << 56;

    final RISCV64MacroAssembler asm;
    final Words<R> words;
    /** The operand and the result. In between, they are words 3 and 2 of the product. */
    final R high;
    final R low;
    final R word1;
    final R word0;
    /** The product of the sums of the halves. */
    final R crossHigh;
    final R crossLow;

    enum Half { LOW, HIGH, SUM }

    /** Takes the first six registers, in the order of the fields. */
    FieldMultiplier(RISCV64MacroAssembler asm, Words<R> words, List<R> registers) {
        this.asm = asm;
        this.words = words;
        high = registers.get(0);
        low = registers.get(1);
        word1 = registers.get(2);
        word0 = registers.get(3);
        crossHigh = registers.get(4);
        crossLow = registers.get(5);
    }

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

    /** The carry-less product of a word and a half of the key. Only {@code productHigh} may be {@code source}. */
    abstract void product(R productHigh, R productLow, R source, Half half);

    /** Emits whatever {@link #product} has put off. */
    void completeProducts() {
    }

    /** Adds the carry-less product of a word and {@link #MODULUS}. May write the two cross words. */
    abstract void addTimesModulus(R sumHigh, R sumLow, R source);

    final void multiply() {
        words.xor(crossHigh, high, low);
        product(word1, word0, low, Half.LOW);
        product(high, low, high, Half.HIGH);
        product(crossHigh, crossLow, crossHigh, Half.SUM);
        completeProducts();
        reduce();
    }

    /** Joins the three products, then cancels words 0 and 1 with multiples of Q. */
    final void reduce() {
        words.xor(word1, word1, low);
        words.xor(crossLow, crossLow, word0);
        words.xor(crossHigh, crossHigh, high);
        words.xor(low, word1, word0);
        words.xor(word1, word1, crossLow);
        words.xor(low, low, crossHigh);
        addTimesModulus(low, word1, word0);
        words.xor(high, high, word1);
        addTimesModulus(high, low, word1);
    }
}
