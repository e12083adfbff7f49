// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.digest.Digests;
import org.rvcrypto.graal.family.mac.runtime.MacDigest;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The steps of HMAC, on a state and a block in a {@link Frame}. They call the chosen kernel of the digest. The kernel that uses them begins with
 * the digest's length in a0, and every copy is by ints, since a byte array is aligned no better.
 */
final class Hashing {
    /** Offsets in the frame. */
    final int state;
    final int block;

    private final Frame frame;
    private final RISCV64MacroAssembler asm;
    private final int returnAddress;
    private final int callee;

    Hashing(Frame frame) {
        this.frame = frame;
        asm = frame.asm;
        returnAddress = frame.word();
        callee = frame.word();
        state = frame.reserve(MacDigest.LARGEST_STATE);
        block = frame.reserve(MacDigest.LARGEST_BLOCK);
    }

    static Kernel kernel(String name, int words, Consumer<Frame> body, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> Frame.emit(asm, 0, 2 + words, body), needs)
                .madeOf(new Kernel.Part(Digests.SHA1, null), new Kernel.Part(Digests.SHA256, null), new Kernel.Part(Digests.SHA512, null));
    }

    /** Writes the body once for each digest, and runs the one that a0 names. */
    void dispatch(Consumer<MacDigest> body) {
        Label done = new Label();
        asm.emit(SD, RA, SP, returnAddress);
        for (MacDigest digest : List.of(MacDigest.SHA256, MacDigest.SHA384, MacDigest.SHA512, MacDigest.SHA1, MacDigest.SHA224)) {
            Label other = new Label();
            asm.li(T1, digest.length);
            asm.branch(BNE, A0, T1, other);
            asm.emit(SD, Kernel.CALLEES.get(digest == MacDigest.SHA1 ? 0 : isWide(digest) ? 2 : 1), SP, callee);
            body.accept(digest);
            asm.jmp(done);
            asm.bind(other);
        }
        asm.bind(done);
        asm.emit(LD, RA, SP, returnAddress);
    }

    /** The state becomes that of a digest which has had one block, whose address the function gives. */
    void startWith(MacDigest digest, Function<Frame.Memory, Term> pad) {
        frame.formula(memory -> {
            long[] longs = initialState(digest);
            IntStream.range(0, longs.length).forEach(i -> memory.store(state + i * Long.BYTES, memory.formula.constant(longs[i])));
            memory.formula.set(A0, pad.apply(memory));
        });
        call();
    }

    void compressBlock() {
        frame.address(A0, block);
        call();
    }

    /** Of the state, to this address. */
    void writeDigest(MacDigest digest, Frame.Memory memory, Term to, int offset) {
        Term sp = memory.formula.read(SP);
        for (int i = 0; i < digest.length / Integer.BYTES; i++) {
            to.store(SW, offset + i * Integer.BYTES, sp.loadBigEndian(Integer.SIZE, state + (isWide(digest) ? i ^ 1 : i) * Integer.BYTES));
        }
    }

    /** For a message of a pad and a digest: the rest of the block behind that digest. */
    void padBehindDigest(MacDigest digest, Frame.Memory memory) {
        Term zero = memory.formula.number(0);
        for (int at = digest.length & -Long.BYTES; at < digest.block - Long.BYTES; at += Long.BYTES) {
            memory.store(block + at, at > digest.length ? zero : memory.formula.number(0x80L << (digest.length - at) * Byte.SIZE));
        }
        memory.store(block + digest.block - Long.BYTES, memory.formula.constant(Long.reverseBytes((digest.block + digest.length) * 8L)));
    }

    static void copy(Term from, int fromOffset, Term to, int toOffset, int bytes) {
        for (int at = 0; at < bytes; at += Integer.BYTES) {
            to.store(SW, toOffset + at, from.lookUp(LW, fromOffset + at));
        }
    }

    static boolean isWide(MacDigest digest) {
        return digest.block == MacDigest.LARGEST_BLOCK;
    }

    private void call() {
        asm.emit(LD, T0, SP, callee);
        frame.address(A1, state);
        asm.li(A2, 1);
        asm.jalr(RA, T0, 0);
    }

    /** As it lies in memory. SHA-2's words are the fractions of the square roots of primes, of which the shorter digests take the second eight. */
    private static long[] initialState(MacDigest digest) {
        if (digest == MacDigest.SHA1) {
            return new long[] {0xefcdab8967452301L, 0x1032547698badcfeL, 0xc3d2e1f0L};
        }
        boolean isShort = digest.length < digest.stateBytes();
        long[] fractions = Stream.iterate(BigInteger.TWO, BigInteger::nextProbablePrime).skip(isShort ? 8 : 0).limit(8)
                .mapToLong(prime -> prime.shiftLeft(2 * Long.SIZE).sqrt().longValue()).toArray();
        int unused = isShort ? 0 : Integer.SIZE;
        return isWide(digest) ? fractions : IntStream.range(0, 4)
                .mapToLong(i -> fractions[2 * i] >>> unused & 0xffffffffL | fractions[2 * i + 1] >>> unused << Integer.SIZE).toArray();
    }
}
