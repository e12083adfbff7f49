// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.Iterator;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.aes.SboxCircuit;

/**
 * The round keys on the stack: as {@link BitPlanes}, the same in all four blocks, or as nibbles. They run downwards, so the last one is at sp.
 * Each has its rows shifted as the state that it meets, and takes over the constant that {@link SboxCircuit} leaves out: that of the
 * S-box before it in encryption, and of the one after it in decryption. Mixing columns keeps a constant that all bytes share.
 */
final class FixslicedKeys {
    static final int REGISTERS = 7;
    private static final long EVERY_NIBBLE = 0x1111111111111111L;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final boolean asPlanes;
    private final Block key;
    private final Register source;
    private final Register round;
    private final Register constant;
    private final Register lowNibbles;
    private final Register firstBlock;

    FixslicedKeys(RISCV64MacroAssembler asm, Schedule schedule, List<Register> work, boolean asPlanes) {
        this.asPlanes = asPlanes;
        this.asm = asm;
        this.schedule = schedule;
        Iterator<Register> registers = work.iterator();
        key = new Block(registers.next(), registers.next());
        source = registers.next();
        round = registers.next();
        constant = registers.next();
        lowNibbles = registers.next();
        firstBlock = registers.next();
    }

    int keyBytes() {
        return asPlanes ? 64 : 16;
    }

    /** How often ShiftRows is owed after a round, modulo 4. */
    static int drift(int round, boolean encrypt) {
        return (encrypt ? round : -round) & 3;
    }

    /** Takes the place of the first key in a register, which it overwrites. */
    void convert(Register target) {
        Label affine = asm.constant(ByteLanes.EVERY_BYTE * AesField.AFFINE_CONSTANT);
        asm.load(LD, lowNibbles, asm.constant(BitPlanes.stripes(4)));
        asm.load(LD, firstBlock, asm.constant(EVERY_NIBBLE));
        asm.emit(ADDI, source, RegisterPool.KEY, schedule.first());
        asm.li(round, 0);
        if (schedule.encrypt()) {
            asm.li(constant, 0);
        } else {
            asm.load(LD, constant, affine);
        }
        Label nextKey = asm.here();
        gather();
        spread(target);
        asm.emit(ADDI, target, target, -keyBytes());
        asm.emit(ADDI, source, source, 16);
        asm.emit(ADDI, round, round, 1);
        if (schedule.encrypt()) {
            asm.load(LD, constant, affine);
        } else {
            asm.branch(BLTU, SP, target, nextKey);
            asm.mv(source, RegisterPool.KEY);
            asm.li(constant, 0);
        }
        asm.branch(BGEU, target, SP, nextKey);
    }

    /** Takes the place of the first key in a register, which it overwrites. */
    void wipe(Register target) {
        Label nextKey = asm.here();
        for (int offset = 0; offset < keyBytes(); offset += 8) {
            asm.emit(SD, ZERO, target, offset);
        }
        asm.emit(ADDI, target, target, -keyBytes());
        asm.branch(BGEU, target, SP, nextKey);
    }

    /** Byte loads swap the words, shift the rows and make the first three exchanges all at once: (c0; r1 r0 c1 p2 p1 p0). */
    private void gather() {
        Label gathered = new Label();
        asm.emit(ANDI, round, round, 3);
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

    /** After one more exchange a nibble holds four planes' bits of one byte. Times 15, a bit fills its nibble. */
    private void spread(Register target) {
        Strands exchange = new Strands(asm);
        Strands.Strand only = exchange.add().then(XOR, key.low(), key.low(), constant).then(XOR, key.high(), key.high(), constant);
        BitPlanes.swap(only, key.low(), key.high(), 4, lowNibbles, T0);
        exchange.emit(1);
        if (!asPlanes) {
            Access.LONGS.store(asm, key, target, 0);
            return;
        }
        Strands strands = new Strands(asm);
        for (int plane = 0; plane < 8; plane++) {
            Register bits = RegisterPool.SCRATCH.get(plane % 2);
            Register sixteenfold = RegisterPool.SCRATCH.get(2 + plane % 2);
            Strands.Strand strand = strands.add();
            if (plane % 4 > 0) {
                strand.then(SRLI, bits, key.half(plane / 4), plane % 4);
            }
            strand.until(1).then(AND, bits, plane % 4 > 0 ? bits : key.half(plane / 4), firstBlock);
            strand.then(SLLI, sixteenfold, bits, 4).then(SUB, bits, sixteenfold, bits).then(SD, bits, target, 8 * plane);
        }
        strands.emit(2);
    }
}
