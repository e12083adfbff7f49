// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;

import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * Brings the round keys of the JDK's schedule into {@link #KEY}: the last as plain bytes, and the others in tower form. Those are converted
 * as they are needed, or once for many blocks, on the stack. Writes t0 and t2 to t4.
 */
final class PermuteKeys {
    static final VectorRegister KEY = VectorRegister.V0;

    private static final Register CURSOR = T2;
    /** Behind the keys that take tower form, in the schedule and on the stack. */
    private static final Register SCHEDULE_END = T3;
    private static final Register STACK_END = T4;
    /** The most that a group of eight registers is sure to hold. */
    private static final int HALF_FRAME = 128;

    private final RISCV64MacroAssembler asm;
    private final PermuteLanes lanes;
    private final PermuteTables tables;
    private final Register schedule;
    private final boolean encrypt;
    private boolean stacked;

    PermuteKeys(PermuteLanes lanes, PermuteTables tables, Register schedule, boolean encrypt) {
        this.asm = lanes.asm();
        this.lanes = lanes;
        this.tables = tables;
        this.schedule = schedule;
        this.encrypt = encrypt;
    }

    /** Comes before everything else. */
    void measure() {
        asm.emit(LW, SCHEDULE_END, schedule, -4);
        asm.emit(SLLI, SCHEDULE_END, SCHEDULE_END, 2);
        asm.emit(ADD, SCHEDULE_END, SCHEDULE_END, schedule);
        if (encrypt) {
            asm.emit(ADDI, SCHEDULE_END, SCHEDULE_END, -16);
        }
    }

    /** Keeps the keys on the stack while the code runs. Clobbers lanes 0 and 1 before it and after it, and vtype after it. */
    void withStack(Runnable code) {
        PermuteLanes pair = lanes.select(0, 2);
        asm.emit(ADDI, SP, SP, -2 * HALF_FRAME);
        asm.mv(STACK_END, SP);
        rewind();
        Label nextPair = asm.here();
        conversion(pair).forEach(Runnable::run);
        pair.xor(0, 1, 2);
        pair.store(0, STACK_END);
        branchUnlessLast(nextPair);

        stacked = true;
        code.run();
        stacked = false;

        VectorRegister zeros = VectorRegister.V24;
        asm.li(T0, HALF_FRAME);
        asm.vsetvli(ZERO, T0, VectorType.of(Sew.E8, Lmul.M8));
        asm.vmv(zeros, 0);
        for (int half = 0; half < 2; half++) {
            asm.vse(Sew.E8, zeros, SP);
            asm.emit(ADDI, SP, SP, HALF_FRAME);
        }
    }

    void rewind() {
        asm.emit(ADDI, CURSOR, stacked ? SP : schedule, stacked || encrypt ? 0 : 16);
    }

    /** The steps that fetch the next key, each waiting for the one before. Without the stack they work in lane 1. */
    List<Runnable> next() {
        if (stacked) {
            return List.of(() -> {
                asm.vle(Sew.E8, KEY, CURSOR);
                asm.emit(ADDI, CURSOR, CURSOR, 16);
            });
        }
        PermuteLanes lane = lanes.select(1, 1);
        List<Runnable> steps = new ArrayList<>(conversion(lane));
        steps.add(() -> asm.emit(VXOR, KEY, lane.at(0, 1), lane.at(0, 2)));
        return steps;
    }

    void branchUnlessLast(Label target) {
        asm.branch(BNE, CURSOR, stacked ? STACK_END : SCHEDULE_END, target);
    }

    /** The steps that fetch the last key. */
    List<Runnable> last(VectorRegister temporary) {
        return List.of(
                () -> asm.vle(Sew.E8, temporary, encrypt ? SCHEDULE_END : schedule),
                () -> asm.emit(VRGATHER, KEY, temporary, tables.wordSwap));
    }

    /** Leaves the two terms of each key in slots 1 and 2. */
    private List<Runnable> conversion(PermuteLanes keys) {
        return List.of(
                () -> keys.load(1, CURSOR),
                () -> keys.permute(0, 1, tables.wordSwap),
                () -> keys.split(0, 1),
                () -> {
                    keys.lookUp(2, tables.entryByHigh, 1);
                    keys.lookUp(1, tables.entryByLow, 0);
                });
    }
}
