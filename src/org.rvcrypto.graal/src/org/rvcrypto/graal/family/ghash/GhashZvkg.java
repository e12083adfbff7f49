// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.Unrolled;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * GHASH with the vector GCM instructions, and its steps for the fused GCM kernel.
 * Extensions: V, Zvkg, Zvkb. Contract: {@code Ghash.BLOCKS}. Clobbers: a2-a5, t0-t1, v16-v31.
 *
 * <p>A batch is the n blocks of a register group. Each lane hashes every n-th block with H^n. The last whole batch is added without that
 * multiplication, and the lanes are then merged pairwise with H, H^2, H^4 and so on. What remains goes a block at a time.
 */
public final class GhashZvkg {
    /** The hash so far, in lane 0 alone or spread over all lanes. */
    public static final VectorRegister SUM = V16;
    public static final int GROUP = 4;

    private static final VectorRegister BLOCKS = V20;
    private static final VectorRegister POWER = V24;
    private static final VectorRegister HASH_KEY = V28;
    private static final VectorType WHOLE_GROUP = VectorType.of(Sew.E32, Lmul.M4);
    private static final VectorType ONE_BLOCK = VectorType.of(Sew.E32, Lmul.M1);

    private final RISCV64MacroAssembler asm;
    private final Register state;
    private final Register subkeys;

    /** The steps write t0, t1 and v16 to v31. */
    public GhashZvkg(RISCV64MacroAssembler asm, Register state, Register subkeys) {
        this.asm = asm;
        this.state = state;
        this.subkeys = subkeys;
    }

    public static Kernel kernel() {
        return new Kernel("zvkg", Timing.CONSTANT, asm -> new GhashZvkg(asm, A0, A1).emit(), Extension.V, Extension.ZVKG, Extension.ZVKB);
    }

    private void emit() {
        Register data = A2;
        Register end = A3;
        Register batch = A4;
        Register lastStart = A5;
        Label narrow = new Label();
        asm.emit(SLLI, end, end, 4);
        asm.emit(ADD, end, end, data);
        asm.vlenb(batch);
        asm.emit(SLLI, batch, batch, 2);
        asm.emit(SUB, lastStart, end, batch);
        asm.emit(SUB, lastStart, lastStart, batch);
        asm.branch(BLT, lastStart, data, narrow);

        startLanes(POWER);
        Unrolled.loop(asm, 8, data, lastStart, batch, () -> {
            asm.vloadWhole(GROUP, Sew.E8, BLOCKS, data);
            asm.emit(ADD, data, data, batch);
            asm.emit(VGHSH, SUM, POWER, BLOCKS);
        });
        finish(data, end, batch, narrow);
    }

    /** Puts the state into lane 0 of an empty {@link #SUM}, and H^n into every lane of a group. Leaves the whole group selected. */
    public void startLanes(VectorRegister power) {
        loadSwapped(HASH_KEY, subkeys);
        asm.vsetivli(ZERO, 4, ONE_BLOCK);
        asm.vlenb(T0);
        asm.emit(SRLI, T0, T0, 3);
        Label square = asm.here();
        asm.emit(VGMUL_VV, HASH_KEY, HASH_KEY);
        asm.emit(SRLI, T0, T0, 1);
        asm.branch(BNE, T0, ZERO, square);

        asm.vsetvli(T0, ZERO, WHOLE_GROUP);
        asm.vmv(SUM, 0);
        loadSwapped(SUM, state);
        broadcastHashKey(power);
    }

    /**
     * Hashes the rest and stores the state. Control falls in after {@link #startLanes} with at least one batch left, or jumps to
     * {@code narrow} if the lanes were never started.
     */
    public void finish(Register data, Register end, Register batch, Label narrow) {
        Label serial = new Label();
        Label done = new Label();
        mergeLanes(data);
        asm.emit(ADD, data, data, batch);
        asm.jmp(serial);

        asm.bind(narrow);
        loadSwapped(HASH_KEY, subkeys);
        loadSwapped(SUM, state);
        asm.bind(serial);
        asm.branch(BEQ, data, end, done);
        Label loop = asm.here();
        asm.vsetivli(ZERO, 16, VectorType.of(Sew.E8, Lmul.M1));
        asm.vle(Sew.E8, BLOCKS, data);
        asm.emit(ADDI, data, data, 16);
        asm.vsetivli(ZERO, 4, ONE_BLOCK);
        asm.emit(VGHSH, SUM, HASH_KEY, BLOCKS);
        asm.branch(BNE, data, end, loop);

        asm.bind(done);
        asm.vsetivli(ZERO, 2, VectorType.of(Sew.E64, Lmul.M1));
        asm.emit(VREV8_V, SUM, SUM);
        asm.vse(Sew.E64, SUM, state);
    }

    private void mergeLanes(Register lastBatch) {
        loadSwapped(HASH_KEY, subkeys);
        broadcastHashKey(POWER);
        asm.vloadWhole(GROUP, Sew.E8, BLOCKS, lastBatch);
        asm.emit(VXOR, SUM, SUM, BLOCKS);
        Register allWords = T0;
        Register distance = T1;
        asm.li(distance, 4);
        Label pair = asm.here();
        asm.emit(VSLIDEDOWN, BLOCKS, SUM, distance);
        asm.emit(VGMUL_VV, SUM, POWER);
        asm.emit(VGMUL_VV, POWER, POWER);
        asm.emit(VXOR, SUM, SUM, BLOCKS);
        asm.emit(SLLI, distance, distance, 1);
        asm.branch(BLTU, distance, allWords, pair);
        asm.vsetivli(ZERO, 4, ONE_BLOCK);
        asm.emit(VGMUL_VV, SUM, HASH_KEY);
    }

    /** Leaves the number of words in a group in t0. */
    private void broadcastHashKey(VectorRegister group) {
        asm.vsetvli(T0, ZERO, WHOLE_GROUP);
        asm.vid(BLOCKS, Masking.UNMASKED);
        asm.emit(VAND, BLOCKS, BLOCKS, 3);
        asm.emit(VRGATHER, group, HASH_KEY, BLOCKS);
    }

    /** Two of the JDK's longs, as the 16 bytes that they stand for. */
    private void loadSwapped(VectorRegister block, Register address) {
        asm.vsetivli(ZERO, 2, VectorType.of(Sew.E64, Lmul.M1).keepingTail());
        asm.vle(Sew.E64, block, address);
        asm.emit(VREV8_V, block, block);
    }
}
