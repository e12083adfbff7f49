// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.BLOCKS_IN_GROUP;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.COUNTERS;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.DATA;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.STREAM;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.WORDS;

import java.util.function.IntConsumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;

/**
 * Saves two rounds a block in a long run of counter mode. Writes t0-t5, s2, v0, and 4 KiB of stack, which it wipes.
 *
 * <p>The first round takes a counter's last byte to one column, and its three other counting bytes to the other three. So the state after
 * two rounds is F(last byte) XOR G(the rest). A table holds that state for one page of 256 counters, and every other page differs from it
 * by a single block. Only the last batch of a page, in which the last byte may wrap, is computed anew. The table is indexed by the
 * counter, which is public.
 */
final class CachedRounds {
    /** In a batch: its bytes, the bound for the caller's loop, and where sp stood before. */
    static final Register BATCH = S2;
    static final Register LAST_IN_PAGE = T4;
    static final Register TABLE_END = T5;
    static final int GROUP = 4;
    /** The batches in one pass of that loop. */
    static final int UNROLLED = 4;

    private static final Register SLOT = T3;
    private static final VectorRegister DIFFERENCE = VectorRegister.V0;
    private static final int ROUNDS = 2;
    private static final int PAGE_BLOCKS = 256;
    private static final int PAGE = 16 * PAGE_BLOCKS;
    /** Filling and wiping the table cost what this many bytes save. */
    private static final int SHORTEST = 2 * PAGE;

    private final RISCV64MacroAssembler asm;
    private final ZvknedRounds aes;
    private final ZvknedKeystream keystream;

    CachedRounds(RISCV64MacroAssembler asm, ZvknedRounds aes, ZvknedKeystream keystream) {
        this.asm = asm;
        this.aes = aes;
        this.keystream = keystream;
    }

    /**
     * If the run is long, takes whole batches from its start, and leaves at least {@code spare} of them. The keystream goes on behind those.
     *
     * @param loopForRounds repeats {@link #next}, and advances {@code in}, until that is beyond {@link #LAST_IN_PAGE}
     */
    void shorten(Register in, Register length, int spare, IntConsumer loopForRounds) {
        Register lastStart = T2;
        Label done = new Label();
        asm.li(T0, SHORTEST);
        asm.branch(BLTU, length, T0, done);
        // From VLEN 4096, a page has too few batches.
        asm.li(T0, PAGE_BLOCKS / 2);
        asm.branch(BGEU, BLOCKS_IN_GROUP, T0, done);
        asm.emit(SLLI, BATCH, BLOCKS_IN_GROUP, 4);
        asm.emit(ADD, lastStart, in, length);
        for (int i = 0; i <= spare; i++) {
            asm.emit(SUB, lastStart, lastStart, BATCH);
        }
        fillTable();

        Label page = asm.here();
        startPage();
        asm.emit(SUB, LAST_IN_PAGE, T1, SLOT);
        asm.emit(ADD, LAST_IN_PAGE, LAST_IN_PAGE, in);
        asm.limit(LAST_IN_PAGE, lastStart);
        aes.forEachKeySize(loopForRounds);
        keystream.selectCountingWords();
        asm.emit(SUB, T1, SLOT, TABLE_END);
        asm.mv(SLOT, SP);
        asm.branch(BGEU, lastStart, in, page);

        asm.emit(SRAI, T1, T1, 4);
        count(T1);
        asm.vmv(STREAM, 0);
        forEachSlot(() -> { });
        asm.mv(SP, TABLE_END);
        asm.bind(done);
    }

    /** Puts the next batch of keystream into {@link ZvknedKeystream#STREAM}. */
    void next(int rounds) {
        asm.vloadWhole(GROUP, Sew.E32, STREAM, SLOT);
        asm.emit(ADD, SLOT, SLOT, BATCH);
        asm.emit(VAESZ_VS, STREAM, DIFFERENCE);
        aes.encryptAfterRound(ROUNDS, STREAM, rounds, ZvknedRounds.roundKey(rounds));
    }

    /** Takes the counters back to the first batch of their page, and points {@link #SLOT} at where they were. */
    private void fillTable() {
        asm.vsetvli(T0, ZERO, WORDS);
        asm.emit(VSLIDEDOWN, STREAM, COUNTERS, 3);
        asm.vmvFromFirst(SLOT, STREAM);
        asm.emit(ANDI, SLOT, SLOT, PAGE_BLOCKS - 1);
        asm.emit(SUB, T0, ZERO, BLOCKS_IN_GROUP);
        asm.emit(AND, SLOT, SLOT, T0);
        asm.emit(SUB, T0, ZERO, SLOT);
        count(T0);
        asm.mv(TABLE_END, SP);
        asm.li(T0, PAGE);
        asm.emit(SUB, SP, SP, T0);
        asm.emit(SLLI, SLOT, SLOT, 4);
        asm.emit(ADD, SLOT, SLOT, SP);
        forEachSlot(() -> firstRounds(STREAM, BLOCKS_IN_GROUP));
        asm.li(T0, -PAGE_BLOCKS);
        count(T0);
    }

    /** Leaves the counters at the next page, and the last slot's address in t1. */
    private void startPage() {
        asm.li(T0, PAGE_BLOCKS);
        asm.emit(SUB, T0, T0, BLOCKS_IN_GROUP);
        firstRounds(DATA, T0);
        firstRounds(STREAM, BLOCKS_IN_GROUP);
        asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        asm.vle(Sew.E32, DIFFERENCE, SP);
        asm.emit(VXOR, DIFFERENCE, DIFFERENCE, DATA);
        asm.vsetvli(T0, ZERO, WORDS);
        asm.emit(VAESZ_VS, STREAM, DIFFERENCE);
        asm.emit(SUB, T1, TABLE_END, BATCH);
        asm.vstoreWhole(GROUP, STREAM, T1);
    }

    /** Each slot gets what the code leaves in STREAM. */
    private void forEachSlot(Runnable code) {
        asm.mv(T1, SP);
        Label loop = asm.here();
        code.run();
        asm.vstoreWhole(GROUP, STREAM, T1);
        asm.emit(ADD, T1, T1, BATCH);
        asm.branch(BNE, T1, TABLE_END, loop);
    }

    private void firstRounds(VectorRegister states, Register thenCount) {
        asm.emit(VREV8_V, states, COUNTERS);
        count(thenCount);
        asm.emit(VAESZ_VS, states, ZvknedRounds.roundKey(0));
        for (int round = 1; round <= ROUNDS; round++) {
            asm.emit(VAESEM_VS, states, ZvknedRounds.roundKey(round));
        }
    }

    private void count(Register blocks) {
        asm.emit(VADD, COUNTERS, COUNTERS, blocks, Masking.MASKED);
    }
}
