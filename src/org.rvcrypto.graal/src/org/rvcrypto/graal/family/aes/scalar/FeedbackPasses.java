// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * OFB and CFB with whole blocks as feedback. The chosen kernel of another mode makes the keystream, a piece at a time, on the stack.
 * Extensions: none; better with V. Clobbers: all that a kernel may, and {@value #FRAME} bytes of stack.
 */
public final class FeedbackPasses {
    /** What the other mode must encrypt in order to give the keystream. */
    public enum Feedback {
        /** CBC of zeros. */
        OUTPUT,
        /** CBC of a zero block and then the plaintext, since E(c[i]) = E(s[i] + p[i]). */
        CIPHERTEXT_MADE,
        /** ECB of the chain and then the ciphertext. */
        CIPHERTEXT_GIVEN
    }

    private static final int BLOCK = 16;
    private static final int MOST = 1920;
    private static final int FRAME = MOST + 80;
    private static final List<Register> ARGUMENTS = List.of(A0, A1, A2, A3, A4);
    private static final Register IN = S1;
    private static final Register OUT = S2;
    private static final Register KEY = S3;
    private static final Register CHAIN = S4;
    private static final Register LEFT = S5;
    private static final Register PIECE = S8;
    private static final Register USED = S9;
    /** What lasts beyond the call, behind the keystream. */
    private static final List<Register> KEPT = List.of(IN, OUT, KEY, CHAIN, LEFT, PIECE, USED, RA);
    private static final int CALLEE = MOST + Long.BYTES * KEPT.size();
    private static final Block CURRENT = new Block(A6, A7);

    private final RISCV64MacroAssembler asm;
    private final Feedback feedback;

    private FeedbackPasses(RISCV64MacroAssembler asm, Feedback feedback) {
        this.asm = asm;
        this.feedback = feedback;
    }

    public static List<Kernel> kernels(Feedback feedback, Contract cipher) {
        return List.of(kernel("v-passes", feedback, cipher, Extension.V), kernel("passes", feedback, cipher));
    }

    private static Kernel kernel(String name, Feedback feedback, Contract cipher, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new FeedbackPasses(asm, feedback).emit(), needs).madeOf(new Kernel.Part(cipher, null));
    }

    private void emit() {
        ARGUMENTS.forEach(argument -> asm.mv(KEPT.get(ARGUMENTS.indexOf(argument)), argument));
        asm.add(SP, SP, -FRAME);
        asm.emit(SD, Kernel.CALLEES.getFirst(), SP, CALLEE);
        measure(USED);
        Label next = asm.here();
        measure(PIECE);
        fill();
        encipher();
        BlockPass.emit(asm, OUT, List.of(IN, SP), PIECE);
        asm.emit(ADD, IN, IN, PIECE);
        asm.emit(ADD, OUT, OUT, PIECE);
        asm.emit(SUB, LEFT, LEFT, PIECE);
        if (feedback == Feedback.CIPHERTEXT_MADE) {
            chainTo(OUT);
        }
        asm.branch(BNE, LEFT, ZERO, next);
        BlockPass.emit(asm, SP, List.of(), USED);
        asm.add(SP, SP, FRAME);
    }

    private void measure(Register piece) {
        Label shorter = new Label();
        asm.li(piece, MOST);
        asm.branch(BLTU, piece, LEFT, shorter);
        asm.mv(piece, LEFT);
        asm.bind(shorter);
    }

    private void fill() {
        if (feedback == Feedback.OUTPUT) {
            BlockPass.emit(asm, SP, List.of(), PIECE);
            return;
        }
        Block first = feedback == Feedback.CIPHERTEXT_GIVEN ? CURRENT : new Block(ZERO, ZERO);
        if (feedback == Feedback.CIPHERTEXT_GIVEN) {
            Access.INTS.load(asm, first, CHAIN, 0);
        }
        Access.LONGS.store(asm, first, SP, 0);
        asm.add(A4, SP, BLOCK);
        asm.add(A5, PIECE, -BLOCK);
        BlockPass.emit(asm, A4, List.of(IN), A5);
        // Before the output can overwrite it.
        if (feedback == Feedback.CIPHERTEXT_GIVEN) {
            asm.emit(ADD, A4, IN, PIECE);
            chainTo(A4);
        }
    }

    /** Makes the block that ends there the chain. */
    private void chainTo(Register end) {
        Access.ANY.load(asm, CURRENT, end, -BLOCK);
        Access.INTS.store(asm, CURRENT, CHAIN, 0);
    }

    private void encipher() {
        List<Register> arguments = feedback == Feedback.CIPHERTEXT_GIVEN ? List.of(SP, SP, KEY, PIECE) : List.of(SP, SP, KEY, CHAIN, PIECE);
        for (int i = 0; i < arguments.size(); i++) {
            asm.mv(ARGUMENTS.get(i), arguments.get(i));
        }
        KEPT.forEach(register -> asm.emit(SD, register, SP, MOST + Long.BYTES * KEPT.indexOf(register)));
        asm.emit(LD, Kernel.CALLEES.getFirst(), SP, CALLEE);
        asm.jalr(RA, Kernel.CALLEES.getFirst(), 0);
        KEPT.forEach(register -> asm.emit(LD, register, SP, MOST + Long.BYTES * KEPT.indexOf(register)));
    }
}
