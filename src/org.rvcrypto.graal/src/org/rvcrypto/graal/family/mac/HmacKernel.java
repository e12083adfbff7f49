// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.mac.runtime.MacDigest;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The two ends of an HMAC. Its one branch on a secret is whether the pad is the one in the memo.
 * Extensions: none; better with Zbb. Contract: {@code Macs.HMAC}. Clobbers: all that a kernel may, and 256 bytes of stack.
 */
final class HmacKernel {
    private static final int PAD_IN_MEMO = Integer.BYTES;
    private static final int STATE_IN_MEMO = PAD_IN_MEMO + MacDigest.LARGEST_BLOCK;

    private final Frame frame;
    private final RISCV64MacroAssembler asm;
    private final Hashing hashing;

    /** Words of the frame. The memo's address is zero if there is none. */
    private final int state;
    private final int bytes;
    private final int memo;
    private final int pad;
    private final int out;

    private HmacKernel(Frame frame) {
        this.frame = frame;
        asm = frame.asm;
        hashing = new Hashing(frame);
        state = frame.word();
        bytes = frame.word();
        memo = frame.word();
        pad = frame.word();
        out = frame.word();
    }

    static Kernel kernel(String name, Extension... needs) {
        return Hashing.kernel(name, 6, frame -> new HmacKernel(frame).emit(), needs);
    }

    private void emit() {
        asm.emit(SUB, A1, ZERO, A1);
        asm.emit(AND, A5, A5, A1);
        Map.of(state, A2, bytes, A4, memo, A5, pad, A6, out, A7).entrySet().stream().sorted(Map.Entry.comparingByKey())
                .forEach(word -> asm.emit(SD, word.getValue(), SP, word.getKey()));
        hashing.dispatch(digest -> {
            Label atPad = new Label();
            Label starts = new Label();
            Label done = new Label();
            asm.branch(BEQ, A4, ZERO, atPad);
            finishMessage(digest);
            asm.bind(atPad);
            absorbPad(digest);
            asm.emit(LD, T1, SP, bytes);
            asm.branch(BEQ, T1, ZERO, starts);
            hashing.compressBlock();
            frame.formula(memory -> hashing.writeDigest(digest, memory, memory.load(out), 0));
            asm.jmp(done);
            asm.bind(starts);
            frame.formula(memory -> Hashing.copy(memory.formula.read(SP), hashing.state, memory.load(state), 0, digest.stateBytes()));
            asm.bind(done);
        });
    }

    /** With the arguments still in their registers. It leaves the outer hash's second block. */
    private void finishMessage(MacDigest digest) {
        frame.formula(memory -> {
            Formula formula = memory.formula;
            Hashing.copy(formula.take(A2), 0, formula.read(SP), hashing.state, digest.stateBytes());
            Term rest = formula.take(A4).and(digest.block - 1);
            formula.set(List.of(A0, A1, A2), List.of(formula.read(SP).plus(hashing.block), rest.and(-Integer.BYTES).plus(formula.read(A3)), rest));
        });
        clearBlock(digest);
        Label partial = new Label();
        Label again = asm.here();
        asm.emit(LWU, A4, A3, 0);
        asm.branch(BEQ, A3, A1, partial);
        asm.emit(SW, A4, A0, 0);
        asm.add(A0, A0, Integer.BYTES);
        asm.add(A3, A3, Integer.BYTES);
        asm.jmp(again);
        asm.bind(partial);
        frame.formula(memory -> {
            Formula formula = memory.formula;
            Term one = formula.number(1).apply(SLL, formula.read(A2).and(3).shiftLeft(3));
            formula.take(A0).store(SW, 0, formula.take(A4).and(one.plus(-1)).or(one.shiftLeft(7)));
        });
        Label hasRoom = new Label();
        asm.li(T1, digest.block - digest.block / 8);
        asm.branch(BLTU, A2, T1, hasRoom);
        hashing.compressBlock();
        clearBlock(digest);
        asm.bind(hasRoom);
        frame.formula(memory -> {
            int last = hashing.block + digest.block - Long.BYTES;
            memory.store(last, memory.load(bytes).shiftLeft(3));
            memory.store(last, memory.formula.read(SP).loadBigEndian(Long.SIZE, last));
        });
        hashing.compressBlock();
        frame.formula(memory -> {
            hashing.padBehindDigest(digest, memory);
            hashing.writeDigest(digest, memory, memory.formula.read(SP), hashing.block);
        });
    }

    private void clearBlock(MacDigest digest) {
        IntStream.range(0, digest.block / Long.BYTES).forEach(i -> asm.emit(SD, ZERO, SP, hashing.block + i * Long.BYTES));
    }

    private void absorbPad(MacDigest digest) {
        Label unknown = new Label();
        Label done = new Label();
        asm.emit(LD, A0, SP, memo);
        asm.branch(BEQ, A0, ZERO, unknown);
        frame.formula(memory -> {
            Term known = memory.formula.read(A0);
            Term given = memory.load(pad);
            Term difference = known.lookUp(LW, 0).plus(-1);
            for (int at = 0; at < digest.block; at += Integer.BYTES) {
                difference = difference.or(known.lookUp(LW, PAD_IN_MEMO + at).xor(given.lookUp(LW, at)));
            }
            memory.formula.set(A1, difference);
        });
        asm.branch(BNE, A1, ZERO, unknown);
        frame.formula(memory -> Hashing.copy(memory.formula.take(A0), STATE_IN_MEMO, memory.formula.read(SP), hashing.state, digest.stateBytes()));
        asm.jmp(done);
        asm.bind(unknown);
        hashing.startWith(digest, memory -> memory.load(pad));
        asm.emit(LD, A0, SP, memo);
        asm.branch(BEQ, A0, ZERO, done);
        frame.formula(memory -> {
            Term known = memory.formula.take(A0);
            Hashing.copy(memory.load(pad), 0, known, PAD_IN_MEMO, digest.block);
            Hashing.copy(memory.formula.read(SP), hashing.state, known, STATE_IN_MEMO, digest.stateBytes());
            known.store(SW, 0, memory.formula.number(1));
        });
        asm.bind(done);
    }
}
