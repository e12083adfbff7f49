// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * CRC steps of one, four and eight bytes by table look-ups (slicing, after Kounavis and Berry). Table k holds the CRC of each byte with k
 * zero bytes behind it. The upper half of {@link #CRC} is junk. Clobbers: a0, a3-a7, t0-t4.
 */
final class CrcTables {
    static final Register CRC = A0;

    private static final int ENTRIES = 256;
    private static final int TABLES_PER_BASE = 4;
    /** From here, a 12-bit offset reaches the start of four tables. */
    private static final int BIAS = 2044;

    private static final List<Register> BASES = List.of(A3, A4);
    private static final List<Register> EARLY = List.of(A5, A6, A7, T0);
    private static final List<Register> LATE = List.of(T1, T2, T3, T4);

    private final RISCV64MacroAssembler asm;
    private final List<Label> tables = new ArrayList<>();

    CrcTables(RISCV64MacroAssembler asm, CrcPolynomial polynomial) {
        this.asm = asm;
        int[] entries = new int[BASES.size() * TABLES_PER_BASE * ENTRIES];
        for (int i = 0; i < ENTRIES; i++) {
            entries[i] = polynomial.timesPowerOfX(i, Byte.SIZE);
        }
        for (int i = ENTRIES; i < entries.length; i++) {
            entries[i] = entries[i - ENTRIES] >>> Byte.SIZE ^ entries[entries[i - ENTRIES] & 0xff];
        }
        for (int start = 0; start < entries.length; start += TABLES_PER_BASE * ENTRIES) {
            tables.add(asm.constant(Arrays.copyOfRange(entries, start, start + TABLES_PER_BASE * ENTRIES)));
        }
    }

    /** Precedes the steps. */
    void loadBases() {
        for (int i = 0; i < BASES.size(); i++) {
            asm.la(BASES.get(i), tables.get(i));
            asm.emit(ADDI, BASES.get(i), BASES.get(i), BIAS);
        }
    }

    /** Each step advances its pointer. */
    void absorbByte(Register data) {
        Register entry = EARLY.getFirst();
        asm.emit(LBU, entry, data, 0);
        asm.emit(ADDI, data, data, 1);
        asm.emit(XOR, entry, entry, CRC);
        asm.emit(SRLIW, CRC, CRC, Byte.SIZE);
        extract(entry, entry, 0);
        locate(entry, 0);
        lookUp(entry, 0);
        asm.emit(XOR, CRC, CRC, entry);
    }

    /** The pointer is a multiple of 4. */
    void absorbFour(Register data) {
        asm.emit(LW, EARLY.getFirst(), data, 0);
        asm.emit(ADDI, data, data, 4);
        asm.emit(XOR, CRC, CRC, EARLY.getFirst());
        for (int i = 0; i < 4; i++) {
            extract(EARLY.get(i), CRC, i);
        }
        for (int i = 0; i < 4; i++) {
            locate(EARLY.get(i), 3 - i);
        }
        for (int i = 0; i < 4; i++) {
            lookUp(EARLY.get(i), 3 - i);
        }
        sum(CRC, EARLY);
    }

    /** The pointer is a multiple of 4. The LATE four bytes do not meet the old CRC, so their look-ups fill its latency. */
    void absorbEight(Register data) {
        asm.emit(LW, EARLY.getFirst(), data, 0);
        asm.emit(LBU, LATE.get(0), data, 4);
        asm.emit(LBU, LATE.get(1), data, 5);
        asm.emit(XOR, CRC, CRC, EARLY.getFirst());
        for (int i = 0; i < 4; i++) {
            if (i < 2) {
                asm.emit(LBU, LATE.get(i + 2), data, i + 6);
            }
            if (!asm.has(Extension.ZBA)) {
                asm.emit(SLLI, LATE.get(i), LATE.get(i), 2);
            }
            extract(EARLY.get(i), CRC, i);
            locate(LATE.get(i), 3 - i);
        }
        for (int i = 0; i < 4; i++) {
            locate(EARLY.get(i), 7 - i);
            lookUp(LATE.get(i), 3 - i);
        }
        asm.emit(ADDI, data, data, 8);
        for (int i = 0; i < 4; i++) {
            lookUp(EARLY.get(i), 7 - i);
            if (i > 0) {
                asm.emit(XOR, LATE.getFirst(), LATE.getFirst(), LATE.get(i));
            }
        }
        asm.emit(XOR, EARLY.getFirst(), EARLY.getFirst(), LATE.getFirst());
        sum(CRC, EARLY);
    }

    /** One byte of a word, as {@link #locate} wants it: plain with Zba, and times four without. */
    private void extract(Register index, Register word, int position) {
        int scale = asm.has(Extension.ZBA) ? 0 : 2;
        int shift = position * Byte.SIZE - scale;
        if (shift != 0) {
            asm.emit(shift < 0 ? SLLI : SRLIW, index, word, Math.abs(shift));
        }
        if (shift != Integer.SIZE - Byte.SIZE) {
            asm.emit(ANDI, index, shift == 0 ? word : index, 0xff << scale);
        }
    }

    private void locate(Register index, int table) {
        asm.emit(asm.has(Extension.ZBA) ? SH2ADD : ADD, index, index, BASES.get(table / TABLES_PER_BASE));
    }

    private void lookUp(Register entry, int table) {
        asm.emit(LW, entry, entry, table % TABLES_PER_BASE * ENTRIES * Integer.BYTES - BIAS);
    }

    private void sum(Register result, List<Register> four) {
        asm.emit(XOR, four.get(0), four.get(0), four.get(1));
        asm.emit(XOR, four.get(2), four.get(2), four.get(3));
        asm.emit(XOR, result, four.get(0), four.get(2));
    }
}
