// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.DATA;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.STREAM;

import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.family.aes.common.CounterRuns;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Unrolled;

/**
 * AES in counter mode with the vector AES instructions.
 * Extensions: V, Zvkned, Zvkb. Contract: {@code BlockModes.CTR}. Clobbers: a0-a2, a4, a7, t0-t6, s1-s2, v0-v15, v20-v31, and 4 KiB of stack.
 */
public final class CtrZvkned extends CounterRuns {
    private final ZvknedRounds aes;
    private final ZvknedKeystream keystream;

    /** The key pointer is free once the round keys are loaded. */
    private CtrZvkned(RISCV64MacroAssembler asm) {
        super(asm, KEY);
        this.aes = new ZvknedRounds(asm);
        this.keystream = new ZvknedKeystream(asm, aes);
    }

    public static Kernel kernel() {
        return ZvknedRounds.kernel(asm -> new CtrZvkned(asm).emit());
    }

    @Override
    protected void prepare() {
        aes.loadKeys(KEY);
    }

    @Override
    protected void startRun() {
        keystream.start(COUNTER, LOW);
    }

    @Override
    protected void advanceCounter() {
        keystream.advance(COUNTER, LOW, run);
    }

    @Override
    protected void encryptRun() {
        CachedRounds cached = new CachedRounds(asm, aes, keystream);
        cached.shorten(IN, run, 0, rounds -> {
            asm.emit(ADD, run, run, IN);
            Unrolled.loop(asm, CachedRounds.UNROLLED, IN, CachedRounds.LAST_IN_PAGE, CachedRounds.BATCH, () -> {
                asm.vloadWhole(CachedRounds.GROUP, Sew.E8, DATA, IN);
                asm.emit(ADD, IN, IN, CachedRounds.BATCH);
                cached.next(rounds);
                asm.emit(VXOR, DATA, DATA, STREAM);
                asm.vstoreWhole(CachedRounds.GROUP, DATA, OUT);
                asm.emit(ADD, OUT, OUT, CachedRounds.BATCH);
            });
            asm.emit(SUB, run, run, IN);
        });
        VectorBatches batches = new VectorBatches(asm, IN, OUT, ZvknedKeystream.WORDS);
        aes.forEachKeySize(rounds -> batches.forEach(run, () -> {
            keystream.apply(batches, rounds);
            if (!batches.isWhole()) {
                keepLeftovers(VectorBatches.BYTES, this::storeLastBlock);
            }
        }));
    }

    private void storeLastBlock() {
        asm.emit(ADDI, T0, VectorBatches.WORDS, -4);
        asm.emit(VSLIDEDOWN, STREAM, STREAM, T0);
        asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        asm.vse(Sew.E32, STREAM, KEYSTREAM);
    }
}
