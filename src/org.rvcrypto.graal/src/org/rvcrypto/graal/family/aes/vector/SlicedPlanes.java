// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.VectorOp.*;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * Eight vector registers that hold a batch of blocks bit by bit: bit k of a byte of plane b is bit b of that byte in register k of the
 * data. So every 16 bytes of a plane serve eight blocks, and keep the order of bytes in a block.
 */
record SlicedPlanes(RISCV64MacroAssembler asm, List<VectorRegister> registers) {
    static final VectorType PLANE = VectorType.of(Sew.E8, Lmul.M1);
    static final VectorType GROUP = VectorType.of(Sew.E8, Lmul.M8);
    /** The most bytes in a register for which the planes of the round keys fit the stack. */
    static final int WIDEST = 64;

    private static final int MODULUS = 0x11b;

    static SlicedPlanes group(RISCV64MacroAssembler asm, VectorRegister first) {
        return new SlicedPlanes(asm, IntStream.range(0, 8).mapToObj(first::plus).toList());
    }

    /** The contents of constant registers, each {@link #WIDEST} bytes after the last, from functions of the number of a byte. */
    static Label patterns(RISCV64MacroAssembler asm, IntUnaryOperator... patterns) {
        byte[] data = new byte[patterns.length * WIDEST];
        for (int at = 0; at < data.length; at++) {
            data[at] = (byte) patterns[at / WIDEST].applyAsInt(at % WIDEST);
        }
        return asm.constant(data);
    }

    /** Loads {@link #patterns} from an address. Writes t0. */
    static void loadPatterns(RISCV64MacroAssembler asm, Register address, VectorRegister... targets) {
        asm.vloadWhole(1, Sew.E8, targets[0], address);
        for (int index = 1; index < targets.length; index++) {
            asm.emit(ImmediateOp.ADDI, T0, address, index * WIDEST);
            asm.vloadWhole(1, Sew.E8, targets[index], T0);
        }
    }

    VectorRegister plane(int bit) {
        return registers.get(bit);
    }

    void setToSum(SlicedPlanes left, SlicedPlanes right) {
        for (int bit = 0; bit < 8; bit++) {
            asm.emit(VXOR, plane(bit), left.plane(bit), right.plane(bit));
        }
    }

    void add(SlicedPlanes other) {
        setToSum(this, other);
    }

    /** Adds the other planes times x^power in the field of AES, for a power up to 4, which one reduction serves. */
    void addShifted(SlicedPlanes other, int power) {
        for (int bit = 0; bit + power < 8; bit++) {
            asm.emit(VXOR, plane(bit + power), plane(bit + power), other.plane(bit));
        }
        for (int excess = 0; excess < power; excess++) {
            for (int term = 0; term < 8; term++) {
                if ((MODULUS >> term & 1) != 0) {
                    asm.emit(VXOR, plane(term + excess), plane(term + excess), other.plane(8 - power + excess));
                }
            }
        }
    }

    void gather(SlicedPlanes source, VectorRegister order) {
        for (int bit = 0; bit < 8; bit++) {
            asm.emit(VRGATHER, plane(bit), source.plane(bit), order);
        }
    }

    /**
     * Turns a register group of data into planes, or back. Each of three steps swaps bits and registers that are a distance apart, as many
     * registers at once as lie side by side. Leaves {@link #PLANE} selected, and writes t0.
     */
    void transpose(SlicedPlanes scratch) {
        for (Lmul lmul : List.of(Lmul.M4, Lmul.M2, Lmul.M1)) {
            int distance = 1 << lmul.log2();
            int[] lower = IntStream.range(0, 4 / distance).map(pair -> 2 * distance * pair).toArray();
            asm.vsetvli(T0, ZERO, VectorType.of(Sew.E8, lmul));
            asm.li(T0, 0xff / ((1 << distance) + 1));
            List<IntConsumer> steps = List.of(
                    at -> asm.emit(VSRL, scratch.plane(at), plane(at), distance),
                    at -> asm.emit(VXOR, scratch.plane(at), scratch.plane(at), plane(at + distance)),
                    at -> asm.emit(VAND, scratch.plane(at), scratch.plane(at), T0),
                    at -> asm.emit(VSLL, scratch.plane(at + distance), scratch.plane(at), distance),
                    at -> asm.emit(VXOR, plane(at + distance), plane(at + distance), scratch.plane(at)),
                    at -> asm.emit(VXOR, plane(at), plane(at), scratch.plane(at + distance)));
            steps.forEach(step -> Arrays.stream(lower).forEach(step));
        }
    }
}
