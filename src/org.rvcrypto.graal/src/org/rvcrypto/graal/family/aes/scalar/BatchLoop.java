// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Runs a mode and a cipher over the input, which must not be empty. The cipher is emitted once, with two ways in and two ways out: the
 * quick ones for a whole, aligned batch, and the careful ones, which go block by block and at any alignment.
 */
final class BatchLoop {
    /** The last input address that the quick way may take; zero if the data is misaligned. */
    static final Register LAST_QUICK = A7;

    private final RISCV64MacroAssembler asm;
    private final Mode mode;
    private final BlockCipher cipher;
    private final List<Block> batch;

    BatchLoop(RISCV64MacroAssembler asm, Mode mode, BlockCipher.Factory factory, boolean encrypt) {
        List<Register> reserved = new ArrayList<>(List.of(Mode.IN, Mode.OUT, Mode.END, LAST_QUICK));
        reserved.addAll(mode.registers());
        this.asm = asm;
        this.mode = mode;
        this.cipher = factory.create(asm, reserved, encrypt);
        this.batch = cipher.batch();
    }

    void emit() {
        cipher.open();
        mode.start(batch);
        findLastQuick();
        loop(batch.size() > 1 || mode.isStream() || !asm.has(Extension.FAST_MISALIGNED));
        mode.finish(batch);
        cipher.close();
    }

    private void findLastQuick() {
        asm.emit(ADDI, LAST_QUICK, Mode.END, -16 * batch.size());
        if (!asm.has(Extension.FAST_MISALIGNED)) {
            Label aligned = new Label();
            asm.emit(OR, T0, Mode.IN, Mode.OUT);
            asm.emit(ANDI, T0, T0, 7);
            asm.branch(BEQ, T0, ZERO, aligned);
            asm.li(LAST_QUICK, 0);
            asm.bind(aligned);
        }
    }

    private void loop(boolean needsCare) {
        Label carefulFeed = new Label();
        Label carefulDrain = new Label();
        Label exit = new Label();
        if (needsCare) {
            asm.branch(BLTU, LAST_QUICK, Mode.IN, carefulFeed);
        }
        Label quickFeed = asm.here();
        mode.feedAll(batch, carefulFeed);
        Label fed = asm.here();
        cipher.apply();
        if (needsCare) {
            asm.branch(BLTU, LAST_QUICK, Mode.IN, carefulDrain);
        }
        for (int i = 0; i < batch.size(); i++) {
            mode.drain(batch.get(i), Access.LONGS, 16 * i);
        }
        advance(batch.size());
        asm.branch(BGEU, LAST_QUICK, Mode.IN, quickFeed);
        if (needsCare) {
            asm.branch(BEQ, Mode.IN, Mode.END, exit);
            asm.bind(carefulFeed);
            feedCarefully(fed);
            asm.bind(carefulDrain);
            drainCarefully(carefulFeed, exit);
            asm.bind(exit);
        }
    }

    /** Blocks beyond the end keep whatever their registers held, and are never drained. */
    private void feedCarefully(Label fed) {
        for (int i = 0; i < batch.size(); i++) {
            if (i > 0) {
                asm.emit(ADDI, T0, Mode.IN, 16 * i);
                asm.branch(BGEU, T0, Mode.END, fed);
            }
            mode.feed(batch.get(i), Access.ANY, 16 * i);
        }
        asm.jmp(fed);
    }

    private void drainCarefully(Label nextBatch, Label exit) {
        for (int i = 0; i < batch.size(); i++) {
            if (i > 0) {
                asm.branch(BEQ, Mode.IN, Mode.END, exit);
            }
            mode.leaveIfPartial(batch.get(i), exit);
            mode.drain(batch.get(i), Access.ANY, 0);
            advance(1);
        }
        asm.branch(BNE, Mode.IN, Mode.END, nextBatch);
    }

    private void advance(int blocks) {
        asm.emit(ADDI, Mode.IN, Mode.IN, 16 * blocks);
        asm.emit(ADDI, Mode.OUT, Mode.OUT, 16 * blocks);
    }
}
