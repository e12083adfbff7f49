// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * CRC by dividing out a sparse multiple of the polynomial with vector XORs alone; {@link CrcSparse} takes the remainder, and short inputs.
 * Extensions: V, Zba. Contract: {@code ZipChecksums.CRC32} and {@code CRC32C}. Clobbers: those of {@link CrcSparse}, v0-v31.
 *
 * <p>Squaring is linear here, so Q(x^8) = Q(x)^8 is a multiple of P whenever Q is: lags may count bytes. Byte i of the quotient is then
 * q[i] = message[i] + the sum of q[i - lag], for a whole strip at once, as no lag is shorter than a strip. The latest part of q is kept on the
 * stack. Over the message's last bytes q is zero instead, and the same sum is the remainder, whose CRC is the message's.
 */
public final class CrcVector {
    private static final int STRIP = 128;
    /** So much of the quotient is written before its end moves back to the start of the frame. */
    private static final int SPAN = 2048;
    private static final int WORTH_DIVIDING = 512;

    private static final Register CRC = CrcTables.CRC;
    private static final Register DATA = A1;
    private static final Register LENGTH = A2;
    private static final Register QUOTIENT = A3;
    private static final Register TARGET = A4;
    private static final Register LEFT = A5;
    private static final Register STEP = A6;
    private static final Register DIRTY = A7;
    private static final Register FRAME = T3;

    private static final VectorRegister ZEROS = V0;
    private static final VectorRegister SUM = V8;
    private static final List<VectorRegister> EARLIER = List.of(V16, V24);

    private static final VectorType FOUR_REGISTERS = VectorType.of(Sew.E8, Lmul.M4);
    private static final VectorType EIGHT_REGISTERS = VectorType.of(Sew.E8, Lmul.M8);

    private final RISCV64MacroAssembler asm;
    private final CrcSparse scalar;
    private final List<Integer> lags;
    /** The length of the remainder, and of the quotient's history: the longest lag, rounded up to suit the scalar code. */
    private final int history;
    private final int frame;

    private CrcVector(RISCV64MacroAssembler asm, CrcPolynomial polynomial) {
        this.asm = asm;
        scalar = new CrcSparse(asm, polynomial);
        lags = polynomial.longLags();
        history = Math.ceilDiv(lags.getLast(), scalar.windowBytes()) * scalar.windowBytes();
        frame = history + SPAN + history;
    }

    public static Kernel kernel(CrcPolynomial polynomial) {
        return new Kernel("vector", Timing.TABLES, asm -> new CrcVector(asm, polynomial).emit(), Extension.V, Extension.ZBA);
    }

    private void emit() {
        Label fewBytes = new Label();
        Label wide = new Label();
        Label divided = new Label();
        Label done = new Label();
        asm.li(T0, WORTH_DIVIDING);
        asm.branch(BLTU, LENGTH, T0, fewBytes);
        asm.li(FRAME, frame);
        asm.emit(SUB, SP, SP, FRAME);
        asm.emit(ADDI, LENGTH, LENGTH, -history);
        asm.li(DIRTY, SPAN);
        asm.limit(DIRTY, LENGTH);

        // Some cores take as long for a half-empty register group as for a full one.
        asm.vlenb(T0);
        asm.li(T1, STRIP / 4);
        asm.branch(BGEU, T0, T1, wide);
        divide(EIGHT_REGISTERS);
        asm.jmp(divided);
        asm.bind(wide);
        divide(FOUR_REGISTERS);
        asm.bind(divided);

        asm.li(CRC, 0);
        asm.mv(DATA, SP);
        asm.emit(ADDI, LENGTH, SP, history);
        scalar.absorbWindows();
        asm.mv(TARGET, SP);
        asm.li(LEFT, history);
        // Either path has cleared at least four registers of ZEROS.
        wipe(FOUR_REGISTERS);
        asm.li(FRAME, frame);
        asm.emit(ADD, SP, SP, FRAME);
        asm.jmp(done);

        asm.bind(fewBytes);
        scalar.emit();
        asm.bind(done);
    }

    /** Leaves the remainder at sp, and nothing secret above it. */
    private void divide(VectorType type) {
        asm.vsetvli(T0, ZERO, type);
        asm.vmv(ZEROS, 0);
        asm.mv(TARGET, SP);
        asm.li(LEFT, history);
        wipe(type);
        // Only the longest lag reaches back this far, so it adds the old CRC to the first four bytes and nowhere else.
        for (int i = 0; i < Integer.BYTES; i++) {
            asm.emit(SB, CRC, SP, history - lags.getLast() + i);
            asm.emit(SRLI, CRC, CRC, Byte.SIZE);
        }

        Label remainder = new Label();
        Label span = asm.here();
        asm.emit(ADDI, QUOTIENT, SP, history);
        asm.li(LEFT, SPAN);
        asm.limit(LEFT, LENGTH);
        asm.emit(SUB, LENGTH, LENGTH, LEFT);
        inStrips(type, () -> {
            sum();
            store(SUM, QUOTIENT);
        });
        asm.mv(TARGET, SP);
        asm.branch(BEQ, LENGTH, ZERO, remainder);
        asm.li(LEFT, history);
        asm.emit(ADDI, QUOTIENT, QUOTIENT, -history);
        toTheEnd(type, () -> {
            asm.vle(Sew.E8, SUM, QUOTIENT);
            asm.emit(ADD, QUOTIENT, QUOTIENT, STEP);
            store(SUM, TARGET);
        });
        asm.jmp(span);

        // The remainder overwrites only history that no lag reaches any more.
        asm.bind(remainder);
        asm.li(LEFT, history);
        inStrips(type, () -> {
            sum();
            store(ZEROS, QUOTIENT);
            store(SUM, TARGET);
        });
        asm.mv(LEFT, DIRTY);
        wipe(type);
    }

    /** The shortest lag comes last, as it waits longest for the previous store. Each load is a step ahead of its XOR. */
    private void sum() {
        asm.vle(Sew.E8, SUM, DATA);
        asm.emit(ADD, DATA, DATA, STEP);
        for (int i = lags.size() - 1; i >= -1; i--) {
            if (i >= 0) {
                asm.emit(ADDI, T0, QUOTIENT, -lags.get(i));
                asm.vle(Sew.E8, EARLIER.get(i % 2), T0);
            }
            if (i + 1 < lags.size()) {
                asm.emit(VXOR, SUM, SUM, EARLIER.get((i + 1) % 2));
            }
        }
    }

    private void wipe(VectorType type) {
        toTheEnd(type, () -> store(ZEROS, TARGET));
    }

    private void store(VectorRegister value, Register pointer) {
        asm.vse(Sew.E8, value, pointer);
        asm.emit(ADD, pointer, pointer, STEP);
    }

    /** As {@link #toTheEnd}, with steps of at most a strip. */
    private void inStrips(VectorType type, Runnable body) {
        asm.li(STEP, STRIP);
        Label loop = asm.here();
        asm.limit(STEP, LEFT);
        asm.vsetvli(ZERO, STEP, type);
        asm.emit(SUB, LEFT, LEFT, STEP);
        body.run();
        asm.branch(BNE, LEFT, ZERO, loop);
    }

    /** Runs the body on LEFT bytes, STEP at a time. */
    private void toTheEnd(VectorType type, Runnable body) {
        Label loop = asm.here();
        asm.vsetvli(STEP, LEFT, type);
        asm.emit(SUB, LEFT, LEFT, STEP);
        body.run();
        asm.branch(BNE, LEFT, ZERO, loop);
    }
}
