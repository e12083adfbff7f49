// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * CRC by dividing out a sparse multiple of the polynomial, in a window of registers; tables take what is left, and short inputs.
 * Extensions: none, or Zba. Contract: {@code ZipChecksums.CRC32} and {@code CRC32C}. Clobbers: a0-a7, t0-t6, and s1-s3 for CRC32C.
 *
 * <p>If P divides 1 + the sum of x^-lag over some lags, then clearing a bit of the message and flipping the bits that many places later keeps
 * the CRC (the idea of Russell's Chorba). Each step clears the window's first word in that way and loads a new last one. A lag of 64a + s
 * adds word &lt;&lt; s to the word a places later, and word &gt;&gt; (64 - s) to the one after, for which it waits a step as a carry.
 * Lags with the same s share their shifts, so a step is one load, one XOR a lag, and three instructions for each s but 0.
 */
public final class CrcSparse {
    private static final Register CRC = CrcTables.CRC;
    private static final Register DATA = A1;
    private static final Register LENGTH = A2;
    private static final Register END = A2;
    private static final Register LIMIT = T5;
    private static final Register SPILLED = T6;
    private static final Register SHIFTED = A0;

    /** The lags that have one s, by their a. */
    private record Shift(int bits, List<Integer> distances, Register carry) {
    }

    private final RISCV64MacroAssembler asm;
    private final CrcTables tables;
    private final List<Integer> unshifted;
    private final List<Shift> shifts = new ArrayList<>();
    private final List<Register> window = new ArrayList<>();

    CrcSparse(RISCV64MacroAssembler asm, CrcPolynomial polynomial) {
        this.asm = asm;
        tables = new CrcTables(asm, polynomial);
        Iterator<Register> free = Kernel.USABLE.stream().filter(register -> !List.of(SHIFTED, DATA, END).contains(register)).iterator();
        List<Integer> lags = polynomial.lagsWithFewShifts();
        Map<Integer, List<Integer>> byShift = new TreeMap<>();
        lags.forEach(lag -> byShift.computeIfAbsent(lag % Long.SIZE, _ -> new ArrayList<>()).add(lag / Long.SIZE));
        unshifted = byShift.remove(0);
        byShift.forEach((bits, distances) -> shifts.add(new Shift(bits, distances, free.next())));
        while (window.size() <= lags.getLast() / Long.SIZE) {
            window.add(free.next());
        }
    }

    public static Kernel kernel(CrcPolynomial polynomial) {
        return new Kernel("sparse", Timing.TABLES, asm -> new CrcSparse(asm, polynomial).emit());
    }

    public static Kernel kernelWithZba(CrcPolynomial polynomial) {
        return new Kernel("sparse-zba", Timing.TABLES, asm -> new CrcSparse(asm, polynomial).emit(), Extension.ZBA);
    }

    int windowBytes() {
        return window.size() * Long.BYTES;
    }

    void emit() {
        Label aligned = new Label();
        Label eights = new Label();
        Label four = new Label();
        Label bytes = new Label();
        Label done = new Label();
        tables.loadBases();
        asm.emit(SLTIU, T0, LENGTH, 4);
        asm.emit(SLTIU, LIMIT, LENGTH, 2 * windowBytes() + 7);
        asm.emit(ADD, END, DATA, LENGTH);
        asm.branch(BNE, T0, ZERO, bytes);
        asm.emit(ANDI, T0, DATA, 3);
        asm.branch(BEQ, T0, ZERO, aligned);
        Label head = asm.here();
        tables.absorbByte(DATA);
        asm.emit(ANDI, T0, DATA, 3);
        asm.branch(BNE, T0, ZERO, head);
        asm.bind(aligned);

        Label fold = new Label();
        asm.branch(BNE, LIMIT, ZERO, eights);
        asm.emit(ANDI, T0, DATA, 4);
        asm.branch(BEQ, T0, ZERO, fold);
        tables.absorbFour(DATA);
        asm.bind(fold);
        absorbWindows();

        asm.bind(eights);
        asm.emit(ADDI, LIMIT, END, -8);
        asm.branch(BLTU, LIMIT, DATA, four);
        Label nextEight = asm.here();
        tables.absorbEight(DATA);
        asm.branch(BGEU, LIMIT, DATA, nextEight);
        asm.bind(four);
        asm.emit(ADDI, LIMIT, END, -4);
        asm.branch(BLTU, LIMIT, DATA, bytes);
        tables.absorbFour(DATA);
        asm.bind(bytes);
        asm.branch(BEQ, DATA, END, done);
        Label nextByte = asm.here();
        tables.absorbByte(DATA);
        asm.branch(BNE, DATA, END, nextByte);
        asm.bind(done);
    }

    /** Takes all the whole windows from a1, a multiple of 8, up to the address in a2. There are at least two. */
    void absorbWindows() {
        for (int i = 0; i < window.size(); i++) {
            asm.emit(LD, window.get(i), DATA, i * Long.BYTES);
        }
        asm.zeroExtend(CRC, CRC, Integer.SIZE);
        asm.emit(XOR, window.getFirst(), window.getFirst(), CRC);
        shifts.forEach(shift -> asm.li(shift.carry, 0));
        asm.emit(ADDI, DATA, DATA, windowBytes());
        asm.emit(ADDI, END, END, -windowBytes());
        Label loop = asm.here();
        for (int i = 0; i < window.size(); i++) {
            clearFirstWord();
            asm.emit(LD, window.getFirst(), DATA, i * Long.BYTES);
            Collections.rotate(window, -1);
        }
        asm.emit(ADDI, DATA, DATA, windowBytes());
        asm.branch(BGEU, END, DATA, loop);
        asm.emit(ADDI, END, END, windowBytes());
        shifts.forEach(shift -> addTo(shift.distances, shift.carry));
        absorbLastWindow();
    }

    /** In an order that keeps dependent instructions apart, for cores that issue in order. */
    private void clearFirstWord() {
        Register word = window.getFirst();
        for (Shift shift : shifts) {
            asm.emit(SLLI, SHIFTED, word, shift.bits);
            if (shift == shifts.getFirst()) {
                addTo(unshifted.subList(0, 1), word);
            }
            asm.emit(XOR, shift.carry, shift.carry, SHIFTED);
        }
        for (Shift shift : shifts) {
            addTo(shift.distances, shift.carry);
            asm.emit(SRLI, shift.carry, word, Long.SIZE - shift.bits);
        }
        addTo(unshifted.subList(1, unshifted.size()), word);
    }

    private void addTo(List<Integer> distances, Register value) {
        distances.forEach(distance -> asm.emit(XOR, window.get(distance), window.get(distance), value));
    }

    /** The window goes through the stack, so that one copy of the table step serves all its words. */
    private void absorbLastWindow() {
        int frame = windowBytes() + 15 & -16;
        asm.emit(ADDI, SP, SP, -frame);
        for (int i = 0; i < window.size(); i++) {
            asm.emit(SD, window.get(i), SP, i * Long.BYTES);
        }
        tables.loadBases();
        asm.li(CRC, 0);
        asm.mv(SPILLED, SP);
        asm.emit(ADDI, LIMIT, SP, windowBytes());
        Label loop = asm.here();
        tables.absorbEight(SPILLED);
        asm.emit(SD, ZERO, SPILLED, -Long.BYTES);
        asm.branch(BNE, SPILLED, LIMIT, loop);
        asm.emit(ADDI, SP, SP, frame);
    }
}
