// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.digest.Keccak;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** SHA-3 and SHAKE on places of a {@link Workspace}. All lengths are whole longs, and are known as the code is written. */
final class Sponge {
    enum Hash {
        SHA3_256(136, 0x06), SHA3_512(72, 0x06), SHAKE128(168, 0x1f), SHAKE256(136, 0x1f);

        final int rate;
        private final long padding;

        Hash(int rate, long padding) {
            this.rate = rate;
            this.padding = padding;
        }

        /** The last long of a message that ends in so many bytes of this number. */
        long ending(long number, int bytes) {
            return number | padding << bytes * Byte.SIZE;
        }
    }

    private static final int LANES = 25;

    /** The offset in the frame. A vector may read up to 256 bytes from it. */
    final int state;

    private final Workspace work;
    private final Frame frame;
    private final RISCV64MacroAssembler asm;

    Sponge(Workspace work) {
        this.work = work;
        frame = work.frame;
        asm = work.asm;
        state = frame.reserve(256);
    }

    void hash(Hash hash, int to, int length, int from, int bytes) {
        absorb(hash, from, bytes, () -> asm.li(A1, hash.ending(0, 0)));
        squeeze(hash, to, length);
    }

    /** The state then lacks its permutation. The code puts the message's {@link Hash#ending} into a1, and may write the later registers. */
    void absorb(Hash hash, int from, int bytes, Runnable ending) {
        int blocks = bytes / hash.rate;
        if (blocks > 0) {
            frame.callLeaf("empty", formula -> IntStream.range(0, LANES).forEach(i -> lanes(formula).store(SD, state + i * Long.BYTES,
                    formula.read(ZERO))));
            work.point(from);
            keccak(blocks, hash.rate);
        }
        work.point(from + blocks * hash.rate);
        ending.run();
        absorbEnd(hash, bytes % hash.rate / Long.BYTES, blocks == 0);
    }

    /** So many longs from a0, and then the one in a1. */
    void absorbEnd(Hash hash, int longs, boolean isAll) {
        frame.callLeaf(List.of(hash.rate, longs, isAll), formula -> {
            Term data = formula.take(A0);
            Term ending = formula.take(A1);
            for (int i = 0; i < LANES; i++) {
                List<Term> parts = new ArrayList<>();
                if (i <= longs) {
                    parts.add(i < longs ? data.lookUp(LD, i * Long.BYTES) : ending);
                }
                if (i == hash.rate / Long.BYTES - 1) {
                    parts.add(formula.number(Long.MIN_VALUE));
                }
                if (!isAll && !parts.isEmpty()) {
                    parts.add(lanes(formula).load(LD, state + i * Long.BYTES));
                }
                if (isAll || !parts.isEmpty()) {
                    lanes(formula).store(SD, state + i * Long.BYTES, parts.stream().reduce(Term::xor).orElseGet(() -> formula.read(ZERO)));
                }
            }
        });
    }

    void squeeze(Hash hash, int to, int length) {
        for (int done = 0; done < length; done += hash.rate) {
            int longs = Math.min(hash.rate, length - done) / Long.BYTES;
            permute();
            work.point(to + done);
            frame.callLeaf(List.of("squeeze", longs), formula -> IntStream.range(0, longs)
                    .forEach(i -> formula.take(A0).store(SD, i * Long.BYTES, lanes(formula).load(LD, state + i * Long.BYTES))));
        }
    }

    void permute() {
        asm.li(A0, 0);
        keccak(1, 0);
    }

    private void keccak(int blocks, int rate) {
        asm.li(A2, blocks);
        asm.li(A3, rate);
        frame.call("keccak", () -> {
            frame.address(A1, state);
            Keccak.emit(asm);
        });
    }

    private static Term lanes(Formula formula) {
        return formula.read(SP);
    }
}
