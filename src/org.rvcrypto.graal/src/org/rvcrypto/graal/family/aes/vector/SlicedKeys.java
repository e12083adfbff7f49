// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.util.function.IntFunction;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;

/**
 * The round keys as {@link SlicedPlanes} on the stack, in the order of use, each with its rows as far behind as {@link SlicedRounds} then has
 * them. They carry the S-box's constant. Writes t0 to t2, t4, and v0 to v15.
 */
final class SlicedKeys {
    /** The bytes in a group of planes, and so in a batch. The caller sets it. */
    static final Register GROUP_BYTES = T3;

    private static final Register CURSOR = T2;
    private static final Register TOP = T4;
    /** The gather that spreads a key over a register, and what each round adds to it, modulo 16. */
    private static final VectorRegister ORDER = V0;
    private static final VectorRegister ORDER_STEP = V1;
    private static final VectorRegister WORDS = V2;
    private static final VectorRegister PLANES = V8;

    private final RISCV64MacroAssembler asm;
    private final Register schedule;
    private final boolean encrypt;

    SlicedKeys(RISCV64MacroAssembler asm, Register schedule, boolean encrypt) {
        this.asm = asm;
        this.schedule = schedule;
        this.encrypt = encrypt;
    }

    /** Picks a constant by the lag at the start, which is the number of rounds modulo 4: 0 with 52 key words, and 2 with 44 or 60. */
    void selectByLag(Register address, IntFunction<Label> constantForLag) {
        Label selected = new Label();
        asm.la(address, constantForLag.apply(2));
        asm.emit(MemoryOp.LW, T0, schedule, -4);
        asm.emit(ANDI, T0, T0, 8);
        asm.branch(BNE, T0, ZERO, selected);
        asm.la(address, constantForLag.apply(0));
        asm.bind(selected);
    }

    /** The key used first lies highest, and sp ends at the last. */
    void push() {
        Register end = T1;
        Register source = CURSOR;
        selectByLag(source, lag -> SlicedPlanes.patterns(asm,
                at -> SlicedRounds.behind(at % 16, lag) ^ 3,
                at -> at % 4 * (encrypt ? -4 : 4)));
        SlicedPlanes.loadPatterns(asm, source, ORDER, ORDER_STEP);
        asm.emit(MemoryOp.LW, end, schedule, -4);
        asm.emit(SLLI, end, end, 2);
        asm.emit(ADD, end, end, schedule);
        asm.emit(ADDI, source, schedule, 16);
        asm.mv(TOP, SP);
        if (encrypt) {
            pushOne(schedule, false);
        }
        Label next = asm.here();
        pushOne(source, true);
        asm.emit(ADDI, source, source, 16);
        asm.branch(BNE, source, end, next);
        if (!encrypt) {
            pushOne(schedule, false);
        }
    }

    void rewind() {
        asm.emit(SUB, CURSOR, TOP, GROUP_BYTES);
    }

    void advance() {
        asm.emit(SUB, CURSOR, CURSOR, GROUP_BYTES);
    }

    void branchIfLast(Label target) {
        asm.branch(BEQ, CURSOR, SP, target);
    }

    void load(SlicedPlanes group) {
        asm.vloadWhole(8, Sew.E8, group.plane(0), CURSOR);
    }

    void wipeAndPop() {
        asm.vsetvli(T0, ZERO, SlicedPlanes.GROUP);
        asm.vmv(PLANES, 0);
        Label next = asm.here();
        asm.vstoreWhole(8, PLANES, SP);
        asm.emit(ADD, SP, SP, GROUP_BYTES);
        asm.branch(BNE, SP, TOP, next);
    }

    private void pushOne(Register source, boolean withConstant) {
        asm.vsetivli(ZERO, 16, SlicedPlanes.PLANE);
        asm.vle(Sew.E8, WORDS, source);
        if (withConstant) {
            asm.li(T0, NibbleTables.SBOX_CONSTANT);
            asm.emit(VXOR, WORDS, WORDS, T0);
        }
        asm.vsetvli(T0, ZERO, SlicedPlanes.PLANE);
        asm.emit(VRGATHER, PLANES.plus(7), WORDS, ORDER);
        asm.emit(VADD, ORDER, ORDER, ORDER_STEP);
        for (int bit = 0; bit < 7; bit++) {
            asm.emit(VSLL, PLANES.plus(bit), PLANES.plus(7), 7 - bit);
        }
        asm.emit(VAND, ORDER, ORDER, 15);
        asm.vsetvli(T0, ZERO, SlicedPlanes.GROUP);
        asm.emit(VSRA, PLANES, PLANES, 7);
        asm.emit(SUB, SP, SP, GROUP_BYTES);
        asm.vstoreWhole(8, PLANES, SP);
    }
}
