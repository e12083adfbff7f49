// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.common;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * What the vector kernels for {@code BlockModes.CTR} share: the keystream left over between calls, and the runs. Vectors count in 32 bits, so a
 * run ends where those wrap, and scalar code carries into the other 96. Writes a0, a1, a4, a7, t0-t2, v1 and v2.
 */
public abstract class CounterRuns {
    public static final Register IN = A0;
    public static final Register OUT = A1;
    public static final Register KEY = A2;
    public static final Register COUNTER = A3;
    public static final Register KEYSTREAM = A5;
    /** The low 32 bits of the counter, zero-extended, so that bit 32 shows their wrap. */
    public static final Register LOW = A7;
    public static final VectorType BYTES = VectorType.of(Sew.E8, Lmul.M1);

    private static final Register LENGTH = A4;
    private static final Register USED = A6;

    protected final RISCV64MacroAssembler asm;
    /** The bytes in the current run. Only the last run may end inside a block. */
    protected final Register run;

    protected CounterRuns(RISCV64MacroAssembler asm, Register run) {
        this.asm = asm;
        this.run = run;
    }

    /** Comes once, if the leftovers are not enough. */
    protected void prepare() {
    }

    /** Takes the counter from memory, and sets {@link #LOW}. */
    protected abstract void startRun();

    /** Adds the blocks of the run to {@link #LOW}, and stores the low 32 bits of that into the counter. */
    protected abstract void advanceCounter();

    /** Leaves both pointers behind the run. Meanwhile the counter in memory still has the run's upper 96 bits. */
    protected abstract void encryptRun();

    public final void emit() {
        Label done = new Label();
        spendLeftovers(done);
        prepare();
        Label nextRun = asm.here();
        startRun();
        CounterBlock.bytesUntilWrap(asm, run, LOW);
        asm.limit(run, LENGTH);
        asm.emit(SUB, LENGTH, LENGTH, run);
        advanceCounter();
        encryptRun();
        carryIfWrapped();
        asm.branch(BNE, LENGTH, ZERO, nextRun);
        asm.bind(done);
    }

    /** If so many bytes end inside a block, notes how much of it is spent, and has its keystream stored at {@link #KEYSTREAM}. */
    protected final void keepLeftovers(Register bytes, Runnable storeKeystream) {
        Label none = new Label();
        asm.emit(ANDI, T0, bytes, 15);
        asm.branch(BEQ, T0, ZERO, none);
        asm.emit(SW, T0, USED, 0);
        storeKeystream.run();
        asm.bind(none);
    }

    /** XORs the selected bytes of keystream into the data, and advances both pointers by their count. */
    protected final void applyBytes(VectorRegister stream, VectorRegister temporary, Register count) {
        asm.vle(Sew.E8, temporary, IN);
        asm.emit(VXOR, temporary, temporary, stream);
        asm.vse(Sew.E8, temporary, OUT);
        asm.emit(ADD, IN, IN, count);
        asm.emit(ADD, OUT, OUT, count);
    }

    private void spendLeftovers(Label done) {
        Register used = T0;
        Register count = T1;
        Label none = new Label();
        asm.emit(LW, used, USED, 0);
        asm.li(count, 16);
        asm.branch(BGEU, used, count, none);
        asm.emit(SUB, count, count, used);
        asm.limit(count, LENGTH);
        asm.emit(ADD, T2, KEYSTREAM, used);
        asm.vsetvli(ZERO, count, BYTES);
        asm.vle(Sew.E8, V1, T2);
        applyBytes(V1, V2, count);
        asm.emit(ADD, used, used, count);
        asm.emit(SW, used, USED, 0);
        asm.emit(SUB, LENGTH, LENGTH, count);
        asm.branch(BEQ, LENGTH, ZERO, done);
        asm.bind(none);
    }

    private void carryIfWrapped() {
        Label settled = new Label();
        asm.emit(SRLI, T0, LOW, 32);
        asm.branch(BEQ, T0, ZERO, settled);
        CounterBlock.carry(asm, COUNTER, T0, T1);
        asm.bind(settled);
    }
}
