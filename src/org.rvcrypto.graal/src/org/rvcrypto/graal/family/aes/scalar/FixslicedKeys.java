// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.LD;
import static org.rvcrypto.graal.asm.MemoryOp.SD;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.aes.common.SboxCircuit;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Registers;

/**
 * The round keys in a {@link Slicing}, on the stack. They run downwards, so the last one is at sp.
 * Each has its rows shifted as the state that it meets, and takes over the constant that {@link SboxCircuit} leaves out: that of the
 * S-box before it in encryption, and of the one after it in decryption. Mixing columns keeps a constant that all bytes share.
 */
final class FixslicedKeys {
    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final Slicing slicing;
    private final Block key;
    private final Register source;
    private final Register target;
    private final Register round;
    private final Register constant;
    private final Register lowNibbles;
    private final Register firstBlock;

    FixslicedKeys(RISCV64MacroAssembler asm, Schedule schedule, Slicing slicing, Registers registers) {
        this.asm = asm;
        this.schedule = schedule;
        this.slicing = slicing;
        key = Block.from(registers);
        source = registers.take();
        target = registers.take();
        round = registers.take();
        constant = registers.take();
        lowNibbles = registers.take();
        firstBlock = registers.take();
    }

    /** How often ShiftRows is owed after a round, modulo 4. */
    static int drift(int round, boolean encrypt) {
        return (encrypt ? round : -round) & 3;
    }

    int keyBytes() {
        return 16 * slicing.blocks;
    }

    /** Where {@link #convert} wants the place of the first key. */
    Register target() {
        return target;
    }

    void convert() {
        Label affine = asm.constant(ByteLanes.AFFINE_CONSTANTS);
        asm.load(LD, lowNibbles, asm.constant(Pair.stripes(4)));
        asm.load(LD, firstBlock, asm.constant(ByteLanes.EVERY_NIBBLE));
        asm.add(source, Schedule.KEY, schedule.first());
        asm.li(round, 0);
        if (schedule.encrypt()) {
            asm.li(constant, 0);
        } else {
            asm.load(LD, constant, affine);
        }
        Label nextKey = asm.here();
        gather();
        spread();
        asm.add(target, target, -keyBytes());
        asm.add(source, source, 16);
        asm.add(round, round, 1);
        if (schedule.encrypt()) {
            asm.load(LD, constant, affine);
        } else {
            asm.branch(BLTU, SP, target, nextKey);
            asm.mv(source, Schedule.KEY);
            asm.li(constant, 0);
        }
        asm.branch(BGEU, target, SP, nextKey);
    }

    /** Takes the place of the first key in a register, which it overwrites. */
    void wipe(Register place) {
        Label nextKey = asm.here();
        for (int offset = 0; offset < keyBytes(); offset += Long.BYTES) {
            asm.emit(SD, ZERO, place, offset);
        }
        asm.add(place, place, -keyBytes());
        asm.branch(BGEU, place, SP, nextKey);
    }

    /** Byte loads swap the words, shift the rows and make the first three exchanges all at once: (c0; r1 r0 c1 p2 p1 p0). */
    private void gather() {
        Label gathered = new Label();
        asm.emit(ImmediateOp.ANDI, round, round, 3);
        for (int phase = 0; phase < 4; phase++) {
            Label later = new Label();
            int drift = drift(phase, schedule.encrypt());
            if (phase < 3) {
                asm.li(T0, phase);
                asm.branch(BNE, round, T0, later);
            }
            Access.BYTES.gather(asm, key, source, index -> {
                int row = index % 8 / 2;
                int column = index % 2 * 2 + index / 8;
                return 4 * (column - drift * row & 3) + 3 - row;
            });
            if (phase < 3) {
                asm.jmp(gathered);
                asm.bind(later);
            }
        }
        asm.bind(gathered);
    }

    private void spread() {
        Formula formula = new Formula(asm, Registers.SCRATCH);
        formula.findConstant(Pair.stripes(4), lowNibbles);
        formula.findConstant(ByteLanes.EVERY_NIBBLE, firstBlock);
        Pair nibbles = key.in(formula).map(half -> half.xor(formula.read(constant))).exchange(4);
        for (int word = 0; word < 2 * slicing.blocks; word++) {
            formula.read(target).store(SD, word * Long.BYTES, slicing.keyWord(nibbles, word));
        }
        formula.emit();
    }
}
