// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * Where the {@link NibbleTables} live. Those of the middle rounds stay in v1 and up. The others have no room beside a full batch, so they
 * borrow slots of lanes 1 and 2 that are idle when they are needed; a single block in lane 0 never disturbs them. Writes t0.
 */
final class PermuteTables {
    /** Rotates each column by two rows. */
    static final VectorRegister HALF_TURN = V1;
    static final VectorRegister SHIFT_ROWS = V2;
    /** Rotates each column by one row, then shifts the rows. */
    static final VectorRegister TURN_AND_SHIFT = V3;
    static final VectorRegister RECIPROCAL = V4;
    static final VectorRegister A_OVER = V5;

    private static final VectorRegister MULTIPLES = V6;
    private static final int PADDED_BYTES = 2 * NibbleTables.INFINITE;

    final VectorRegister entryByHigh;
    final VectorRegister entryByLow;
    final VectorRegister exitByU;
    final VectorRegister exitByV;
    /** Turns the JDK's key words into bytes. */
    final VectorRegister wordSwap;
    final int entryConstant;

    private final RISCV64MacroAssembler asm;
    private final VectorType bytes;
    private final List<Integer> factors;
    private final Map<VectorRegister, byte[]> contents = new EnumMap<>(VectorRegister.class);

    PermuteTables(PermuteLanes lanes, VectorType bytes, NibbleTables tables, List<Integer> factors) {
        this.asm = lanes.asm();
        this.bytes = bytes;
        this.factors = factors;
        entryByHigh = lanes.at(1, 3);
        entryByLow = lanes.at(2, 3);
        exitByU = lanes.at(1, 4);
        exitByV = lanes.at(2, 4);
        wordSwap = lanes.at(2, PermuteLanes.BLOCK);
        entryConstant = tables.entryConstant();
        contents.put(HALF_TURN, tables.rotation(2, false));
        contents.put(wordSwap, NibbleTables.table(at -> at ^ 3));
        put(SHIFT_ROWS, TURN_AND_SHIFT, List.of(tables.rotation(0, true), tables.rotation(1, true)));
        put(RECIPROCAL, A_OVER, tables.quotients());
        put(entryByHigh, entryByLow, tables.entry());
        put(exitByU, exitByV, tables.exit());
        for (int factor : factors) {
            put(byU(factor), byV(factor), tables.multiple(factor));
        }
    }

    VectorRegister byU(int factor) {
        return MULTIPLES.plus(2 * factors.indexOf(factor));
    }

    VectorRegister byV(int factor) {
        return byU(factor).plus(1);
    }

    /** Leaves one block of bytes selected, as all the loads do. */
    void loadAll() {
        loadPadded(contents.keySet());
    }

    /** Brings back all that a batch has overwritten. */
    void loadBorrowing() {
        loadPadded(List.of(wordSwap, entryByHigh, entryByLow, exitByU, exitByV));
    }

    /** No infinite value indexes these. */
    void loadEntry() {
        load(List.of(entryByHigh, entryByLow));
    }

    void loadExit() {
        loadPadded(List.of(wordSwap, exitByU, exitByV));
    }

    /** A gather reads 0 beyond VLMAX, and below it reads the table whatever vl is: so the padding is loaded where it fits. */
    private void loadPadded(Collection<VectorRegister> registers) {
        asm.li(T0, PADDED_BYTES);
        asm.vsetvli(ZERO, T0, bytes);
        load(registers);
        asm.vsetivli(ZERO, 16, bytes);
    }

    private void load(Collection<VectorRegister> registers) {
        ByteBuffer data = ByteBuffer.allocate(registers.size() * PADDED_BYTES);
        registers.forEach(register -> data.put(Arrays.copyOf(contents.get(register), PADDED_BYTES)));
        asm.la(T0, asm.constant(data.array()));
        for (Iterator<VectorRegister> rest = registers.iterator(); rest.hasNext();) {
            asm.vle(Sew.E8, rest.next(), T0);
            if (rest.hasNext()) {
                asm.emit(ADDI, T0, T0, PADDED_BYTES);
            }
        }
    }

    private void put(VectorRegister first, VectorRegister second, List<byte[]> pair) {
        contents.put(first, pair.getFirst());
        contents.put(second, pair.getLast());
    }
}
