// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.UnaryOp.*;

import java.math.BigInteger;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.UnaryOp;

/** What tells SHA-256 from SHA-512 in FIPS 180-4. */
public enum Sha2 {
    SHA256(32, 64, new Sigma(SHA256SUM0, 2, 13, 22), new Sigma(SHA256SUM1, 6, 11, 25), new Sigma(SHA256SIG0, 7, 18, 3),
            new Sigma(SHA256SIG1, 17, 19, 10)),
    SHA512(64, 80, new Sigma(SHA512SUM0, 28, 34, 39), new Sigma(SHA512SUM1, 14, 18, 41), new Sigma(SHA512SIG0, 1, 8, 7),
            new Sigma(SHA512SIG1, 19, 61, 6));

    static final int BLOCK_WORDS = 16;

    /** The XOR of three rotations to the right. In the message schedule the third is a shift. */
    record Sigma(UnaryOp instruction, int first, int second, int third) {
    }

    /** The first 64 bits of the fractions of the cube roots of the primes. */
    private static final class CubeRoots {
        static final long[] FRACTIONS = new long[80];

        static {
            int found = 0;
            for (int candidate = 2; found < FRACTIONS.length; candidate++) {
                int divisor = 2;
                while (candidate % divisor != 0) {
                    divisor++;
                }
                if (divisor == candidate) {
                    FRACTIONS[found++] = fraction(candidate);
                }
            }
        }

        /** One step of Newton's method doubles the 52 bits of a double. */
        private static long fraction(int prime) {
            BigInteger cube = BigInteger.valueOf(prime).shiftLeft(3 * Long.SIZE);
            BigInteger root = BigInteger.valueOf((long) Math.scalb(StrictMath.cbrt(prime), 52)).shiftLeft(Long.SIZE - 52);
            return root.shiftLeft(1).add(cube.divide(root.multiply(root))).divide(BigInteger.valueOf(3)).longValue();
        }
    }

    final int bits;
    final Word word;
    final int rounds;
    final Sigma ofA;
    final Sigma ofE;
    final Sigma ofOldWord;
    final Sigma ofRecentWord;

    Sha2(int bits, int rounds, Sigma ofA, Sigma ofE, Sigma ofOldWord, Sigma ofRecentWord) {
        this.bits = bits;
        word = bits == Long.SIZE ? Word.LONG : Word.INT;
        this.rounds = rounds;
        this.ofA = ofA;
        this.ofE = ofE;
        this.ofOldWord = ofOldWord;
        this.ofRecentWord = ofRecentWord;
    }

    int wordBytes() {
        return bits / Byte.SIZE;
    }

    int blockBytes() {
        return BLOCK_WORDS * wordBytes();
    }

    Label roundConstants(RISCV64MacroAssembler asm) {
        if (this == SHA512) {
            return asm.constant(CubeRoots.FRACTIONS);
        }
        int[] halves = new int[rounds];
        for (int i = 0; i < rounds; i++) {
            halves[i] = (int) (CubeRoots.FRACTIONS[i] >>> Integer.SIZE);
        }
        return asm.constant(halves);
    }
}
