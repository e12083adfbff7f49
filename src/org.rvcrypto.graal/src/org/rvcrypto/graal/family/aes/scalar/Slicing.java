// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.family.aes.common.SboxCircuit;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * A sliced form of a batch of blocks, in as many words as the blocks have. In each word, what belongs to row r and column c lies in the nibble
 * at bit 16 r + 4 c. If ShiftRows is owed k times, the byte below (r, c) is the one at (r + 1, c + k). Let R fetch that byte, and c = a + Ra:
 * <pre>
 * MixColumns(a) = Ra + 2c + R^2 c
 * InvMixColumns(a) = u + d + R^2 d   where u = a + 2c and d = c + 4u
 * </pre>
 */
enum Slicing {
    /**
     * Four blocks as eight planes, each with one bit of all 64 bytes; block j has bit j of a nibble. Number a bit by its word and its position:
     * (j1 j0 c1; c0 r1 r0 p2 p1 p0) must become (p1 p0 p2; r1 r0 c1 c0 j1 j0).
     */
    PLANES(4, List.of(new Exchange(1, 8), new Exchange(1, 16), new Exchange(1, 32), new Exchange(1, 4), new Exchange(2, 1), new Exchange(4, 2))) {
        @Override
        List<Term> substitute(List<Term> words, boolean encrypt) {
            return fromPlanes(SboxCircuit.apply(encrypt, planes(words)));
        }

        @Override
        List<Term> plusMultiple(List<Term> addend, List<Term> words, int factor) {
            List<Term> sums = new ArrayList<>(planes(addend));
            for (int from = 0; from < 8; from++) {
                for (int bits = AesField.multiply(1 << from, factor); bits != 0; bits &= bits - 1) {
                    int to = Integer.numberOfTrailingZeros(bits);
                    sums.set(to, sums.get(to).xor(planes(words).get(from)));
                }
            }
            return fromPlanes(sums);
        }

        /** After the fourth exchange a nibble holds four planes' bits of one byte. Times 15, a bit fills its nibble. */
        @Override
        Term keyWord(Pair nibbles, int word) {
            Term bits = (word % 2 == 0 ? nibbles.low() : nibbles.high()).shiftRight(word / 2).and(ByteLanes.EVERY_NIBBLE);
            return bits.shiftLeft(4).minus(bits);
        }
    },
    /** One block: the low nibbles of its bytes, and the high ones. It only encrypts. */
    NIBBLES(1, List.of(new Exchange(1, 8), new Exchange(1, 16), new Exchange(1, 32), new Exchange(1, 4))) {
        @Override
        List<Term> substitute(List<Term> words, boolean encrypt) {
            Pair nibbles = ByteLanes.substituteNibbles(new Pair(words.get(0), words.get(1)), encrypt);
            return List.of(nibbles.low(), nibbles.high());
        }

        /** The bit that leaves the low nibble enters the high one. That which leaves the high nibble comes back as 0x1b. */
        @Override
        List<Term> plusMultiple(List<Term> addend, List<Term> words, int factor) {
            Pair nibbles = new Pair(words.get(0), words.get(1));
            Pair tops = nibbles.map(half -> half.and(8 * ByteLanes.EVERY_NIBBLE));
            Pair rest = nibbles.xor(tops);
            Term overflow = tops.high().shiftRight(3);
            return sum(addend, List.of(rest.low().xor(overflow).shiftAndAdd(1, overflow).xor(tops.high()),
                    rest.high().shiftAndAdd(1, tops.low().shiftRight(3).xor(overflow))));
        }

        @Override
        Term keyWord(Pair nibbles, int word) {
            return word == 0 ? nibbles.low() : nibbles.high();
        }
    };

    /** Swaps the digit of a word's number that has this weight with that of a bit's position. */
    private record Exchange(int words, int positions) {
    }

    private static final long EVERY_ROW = 0x0001000100010001L;

    final int blocks;
    private final List<Exchange> exchanges;

    Slicing(int blocks, List<Exchange> exchanges) {
        this.blocks = blocks;
        this.exchanges = exchanges;
    }

    abstract List<Term> substitute(List<Term> words, boolean encrypt);

    abstract List<Term> plusMultiple(List<Term> addend, List<Term> words, int factor);

    /** One word of a round key, the same for all blocks, from the key in the form of {@link #NIBBLES}. */
    abstract Term keyWord(Pair nibbles, int word);

    List<Term> slice(List<Term> halves) {
        return exchange(halves, exchanges);
    }

    List<Term> unslice(List<Term> words) {
        return exchange(words, exchanges.reversed());
    }

    /** @param drift how often ShiftRows is owed */
    List<Term> mix(List<Term> a, int drift, boolean encrypt) {
        List<Term> below = new ArrayList<>();
        List<Term> c = new ArrayList<>();
        for (Term word : a) {
            below.add(fetch(word, 1, drift));
            c.add(word.xor(below.getLast()));
        }
        List<Term> u = plusMultiple(encrypt ? below : a, c, 2);
        List<Term> d = encrypt ? c : plusMultiple(c, u, 4);
        return IntStream.range(0, a.size()).mapToObj(i -> (encrypt ? u.get(i) : u.get(i).xor(d.get(i))).xor(fetch(d.get(i), 2, 2 * drift % 4)))
                .toList();
    }

    /** Each byte gets the one that lies so many rows and columns further on, both modulo 4. */
    private static Term fetch(Term word, int rows, int columns) {
        if (columns == 0) {
            return word.rotateRight(Long.SIZE, 16 * rows);
        }
        Term unwrapped = word.formula().constant((0xffff >> 4 * columns) * EVERY_ROW);
        int distance = 16 * rows + 4 * columns;
        return word.formula().has(Extension.ZBB)
                ? word.rotateRight(Long.SIZE, distance).and(unwrapped).or(word.rotateRight(Long.SIZE, distance - 16).apply(RegisterOp.ANDN,
                        unwrapped))
                : unwrapped.choose(word.shiftRight(4 * columns), word.shiftLeft(16 - 4 * columns)).rotateRight(Long.SIZE, 16 * rows);
    }

    private static List<Term> exchange(List<Term> original, List<Exchange> steps) {
        List<Term> words = new ArrayList<>(original);
        for (Exchange step : steps) {
            for (int i = 0; i < words.size(); i++) {
                if ((i & step.words) == 0) {
                    Pair pair = new Pair(words.get(i), words.get(i + step.words)).exchange(step.positions);
                    words.set(i, pair.low());
                    words.set(i + step.words, pair.high());
                }
            }
        }
        return words;
    }

    private static List<Term> sum(List<Term> left, List<Term> right) {
        return IntStream.range(0, left.size()).mapToObj(i -> left.get(i).xor(right.get(i))).toList();
    }

    /** By the number of their bit. */
    private static List<Term> planes(List<Term> words) {
        return IntStream.range(0, 8).mapToObj(bit -> words.get(bit % 4 * 2 + bit / 4)).toList();
    }

    private static List<Term> fromPlanes(List<Term> planes) {
        return IntStream.range(0, 8).mapToObj(word -> planes.get(word % 2 * 4 + word / 2)).toList();
    }
}
