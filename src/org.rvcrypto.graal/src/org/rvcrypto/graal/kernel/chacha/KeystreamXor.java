// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.chacha;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.V4;
import static org.rvcrypto.graal.asm.VectorRegister.V8;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * XORs a keystream into data.
 * Extensions: none; better with fast misaligned access, or V. Contract: {@code Routine.CHACHA20_XOR}. Clobbers: a0-a7, t0-t5, v4-v11.
 */
public final class KeystreamXor {
    private static final Register KEYSTREAM = A0;
    private static final Register IN = A1;
    private static final Register OUT = A2;
    private static final Register LENGTH = A3;
    private static final Register END = A3;
    private static final List<Register> DATA = List.of(A4, A5, A6, A7);
    private static final List<Register> STREAM = List.of(T2, T3, T4, T5);

    private final RISCV64MacroAssembler asm;

    private KeystreamXor(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel vector() {
        return new Kernel("v", Timing.CONSTANT, asm -> new KeystreamXor(asm).inStrips(), Extension.V);
    }

    public static Kernel scalar(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new KeystreamXor(asm).inWords(), needs);
    }

    private void inStrips() {
        Label strip = asm.here();
        asm.vsetvli(T0, LENGTH, VectorType.of(Sew.E8, Lmul.M4));
        asm.vle(Sew.E8, V4, KEYSTREAM);
        asm.vle(Sew.E8, V8, IN);
        asm.emit(SUB, LENGTH, LENGTH, T0);
        asm.emit(VectorOp.VXOR, V8, V8, V4);
        asm.vse(Sew.E8, V8, OUT);
        List.of(KEYSTREAM, IN, OUT).forEach(pointer -> asm.emit(ADD, pointer, pointer, T0));
        asm.branch(BNE, LENGTH, ZERO, strip);
    }

    private void inWords() {
        Label singleBytes = new Label();
        Label ints = new Label();
        Label bytes = new Label();
        asm.emit(ADD, END, IN, LENGTH);
        boolean anyAddress = asm.has(Extension.FAST_MISALIGNED);
        if (!anyAddress) {
            asm.emit(OR, T0, KEYSTREAM, IN);
            asm.emit(OR, T0, T0, OUT);
            asm.emit(ANDI, T0, T0, Long.BYTES - 1);
            asm.branch(BNE, T0, ZERO, ints);
        }
        whileItFits(LD, SD, Long.BYTES, DATA.size());
        whileItFits(LD, SD, Long.BYTES, 1);
        if (!anyAddress) {
            asm.jmp(singleBytes);
            // Under compact headers, an array's elements are aligned to 4 alone.
            asm.bind(ints);
            asm.emit(ANDI, T0, T0, Integer.BYTES - 1);
            asm.branch(BNE, T0, ZERO, bytes);
            whileItFits(LW, SW, Integer.BYTES, DATA.size());
            asm.bind(bytes);
            whileItFits(LBU, SB, 1, DATA.size());
            asm.bind(singleBytes);
        }
        whileItFits(LBU, SB, 1, 1);
    }

    private void whileItFits(MemoryOp load, MemoryOp store, int size, int count) {
        Register lastStart = T1;
        Label done = new Label();
        asm.emit(ADDI, lastStart, END, -size * count);
        asm.branch(BLT, lastStart, IN, done);
        Label loop = asm.here();
        for (int i = 0; i < count; i++) {
            asm.emit(load, DATA.get(i), IN, i * size);
            asm.emit(load, STREAM.get(i), KEYSTREAM, i * size);
        }
        for (int i = 0; i < count; i++) {
            asm.emit(XOR, DATA.get(i), DATA.get(i), STREAM.get(i));
            asm.emit(store, DATA.get(i), OUT, i * size);
        }
        List.of(KEYSTREAM, IN, OUT).forEach(pointer -> asm.emit(ADDI, pointer, pointer, size * count));
        asm.branch(BGE, lastStart, IN, loop);
        asm.bind(done);
    }
}
