// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.List;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.mac.runtime.MacDigest;
import org.rvcrypto.graal.family.mac.runtime.Pbkdf2Work;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * PBKDF2's iterations, at two compressions each.
 * Extensions: none; better with Zbb. Contract: {@link Pbkdf2Work}. Clobbers: all that a kernel may, and 384 bytes of stack.
 */
final class Pbkdf2Kernel {
    private final Frame frame;
    private final RISCV64MacroAssembler asm;
    private final Hashing hashing;

    /** Words of the frame. */
    private final int work;
    private final int block;
    private final int iterationsLeft;
    /** The states behind the two pads. */
    private final int inner;
    private final int outer;

    private Pbkdf2Kernel(Frame frame) {
        this.frame = frame;
        asm = frame.asm;
        hashing = new Hashing(frame);
        work = frame.word();
        block = frame.word();
        iterationsLeft = frame.word();
        inner = frame.reserve(MacDigest.LARGEST_STATE);
        outer = frame.reserve(MacDigest.LARGEST_STATE);
    }

    static Kernel kernel(String name, Extension... needs) {
        return Hashing.kernel(name, 4, frame -> new Pbkdf2Kernel(frame).emit(), needs);
    }

    private void emit() {
        Formula formula = new Formula(asm, List.of(A1, A2, A3, A4, A5, A6, A7));
        takeTurn(formula);
        formula.emit();
        hashing.dispatch(this::iterate);
        frame.formula(memory -> memory.formula.set(A0, memory.load(work).load(LD, Pbkdf2Work.BLOCKS_LEFT)));
    }

    /** The header gets what it must say after this call. */
    private void takeTurn(Formula formula) {
        Term header = formula.take(A0);
        Term sp = formula.read(SP);
        Term blocks = header.load(LD, Pbkdf2Work.BLOCKS_LEFT);
        sp.store(SD, work, header);
        sp.store(SD, block, blocks.times(formula.number(Pbkdf2Work.BLOCK_BYTES)).plus(header).plus(Pbkdf2Work.BLOCKS - Pbkdf2Work.BLOCK_BYTES));
        Term done = header.load(LD, Pbkdf2Work.DONE);
        Term left = header.load(LD, Pbkdf2Work.ITERATIONS).minus(done);
        Term most = formula.number(Pbkdf2Work.ITERATIONS_OF_A_CALL);
        Term goesOn = most.isBelow(left).negated();
        sp.store(SD, iterationsLeft, goesOn.choose(most, left));
        header.store(SD, Pbkdf2Work.DONE, done.plus(most).and(goesOn));
        header.store(SD, Pbkdf2Work.BLOCKS_LEFT, blocks.plus(-1).minus(goesOn));
        formula.set(A0, header.load(LD, Pbkdf2Work.LENGTH));
    }

    private void iterate(MacDigest digest) {
        hashing.startWith(digest, memory -> memory.load(work).plus(Pbkdf2Work.INNER_PAD));
        copyState(digest, hashing.state, inner);
        hashing.startWith(digest, memory -> memory.load(work).plus(Pbkdf2Work.OUTER_PAD));
        copyState(digest, hashing.state, outer);
        frame.formula(memory -> {
            hashing.padBehindDigest(digest, memory);
            Hashing.copy(memory.load(block), 0, memory.formula.read(SP), hashing.block, digest.length);
        });
        Label done = new Label();
        Label again = asm.here();
        asm.emit(LD, T1, SP, iterationsLeft);
        asm.branch(BEQ, T1, ZERO, done);
        asm.emit(ADDI, T1, T1, -1);
        asm.emit(SD, T1, SP, iterationsLeft);
        for (int pad : List.of(inner, outer)) {
            copyState(digest, pad, hashing.state);
            hashing.compressBlock();
            frame.formula(memory -> hashing.writeDigest(digest, memory, memory.formula.read(SP), hashing.block));
        }
        frame.formula(memory -> {
            Term sum = memory.load(block);
            for (int at = 0; at < digest.length; at += Integer.BYTES) {
                sum.store(SW, Pbkdf2Work.SUM + at, sum.load(LW, Pbkdf2Work.SUM + at).xor(memory.formula.read(SP).load(LW, hashing.block + at)));
            }
        });
        asm.jmp(again);
        asm.bind(done);
        frame.formula(memory -> Hashing.copy(memory.formula.read(SP), hashing.block, memory.load(block), 0, digest.length));
    }

    private void copyState(MacDigest digest, int from, int to) {
        frame.formula(memory -> IntStream.range(0, Math.ceilDiv(digest.stateBytes(), Long.BYTES))
                .forEach(i -> memory.store(to + i * Long.BYTES, memory.load(from + i * Long.BYTES))));
    }
}
