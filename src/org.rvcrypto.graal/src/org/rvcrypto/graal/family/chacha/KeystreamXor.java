// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.chacha;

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
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * XORs a keystream into data.
 * Extensions: none; better with fast misaligned access, or V. Contract: {@code ChaCha.XOR}. Clobbers: a0-a7, t0-t5, v4-v11.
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
        Label misaligned = new Label();
        Label ints = new Label();
        Label bytes = new Label();
        asm.emit(ADD, END, IN, LENGTH);
        boolean anyAddress = asm.has(Extension.FAST_MISALIGNED);
        if (!anyAddress) {
            asm.emit(OR, T0, KEYSTREAM, IN);
            asm.emit(OR, T0, T0, OUT);
            asm.emit(ANDI, T0, T0, Long.BYTES - 1);
            asm.branch(BNE, T0, ZERO, misaligned);
        }
        whileItFits(LD, SD, Long.BYTES, DATA.size());
        whileItFits(LD, SD, Long.BYTES, 1);
        if (!anyAddress) {
            asm.jmp(singleBytes);
            asm.bind(misaligned);
            shiftingTheKeystream(ints);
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

    /** For input and output that are skewed alike, as in a TLS record: each of their words gets the parts of two of the keystream's. */
    private void shiftingTheKeystream(Label otherwise) {
        Register skew = T3;
        Register lastWord = T4;
        Register right = T5;
        Register left = A7;
        Register earlier = A5;
        Register later = A6;
        Register data = A4;
        asm.emit(XOR, T1, IN, OUT);
        asm.emit(ANDI, T1, T1, Long.BYTES - 1);
        asm.branch(BNE, T1, ZERO, otherwise);
        asm.emit(SUB, skew, KEYSTREAM, IN);
        asm.emit(ANDI, skew, skew, Long.BYTES - 1);
        asm.branch(BEQ, skew, ZERO, otherwise);
        // The head is at least as long as the skew, so that the first word of keystream lies inside its range. So does the last.
        asm.emit(ADD, T1, IN, skew);
        asm.emit(ADDI, T1, T1, -1);
        asm.emit(ORI, T1, T1, Long.BYTES - 1);
        asm.emit(ADD, lastWord, END, skew);
        asm.emit(ADDI, lastWord, lastWord, -2 * Long.BYTES);
        asm.branch(BGE, T1, lastWord, otherwise);
        repeatThrough(T1, LBU, SB, 1, 1);

        asm.emit(SLLI, right, skew, 3);
        asm.emit(SUB, left, ZERO, right);
        asm.emit(SUB, KEYSTREAM, KEYSTREAM, skew);
        asm.emit(LD, later, KEYSTREAM, 0);
        Label loop = asm.here();
        asm.emit(LD, data, IN, 0);
        asm.emit(SRL, earlier, later, right);
        asm.emit(LD, later, KEYSTREAM, Long.BYTES);
        advance(Long.BYTES);
        asm.emit(XOR, data, data, earlier);
        asm.emit(SLL, T2, later, left);
        asm.emit(XOR, data, data, T2);
        asm.emit(SD, data, OUT, -Long.BYTES);
        asm.branch(BGE, lastWord, IN, loop);
        asm.emit(ADD, KEYSTREAM, KEYSTREAM, skew);
    }

    private void whileItFits(MemoryOp load, MemoryOp store, int size, int count) {
        Label done = new Label();
        asm.emit(ADDI, T1, END, -size * count);
        asm.branch(BLT, T1, IN, done);
        repeatThrough(T1, load, store, size, count);
        asm.bind(done);
    }

    private void repeatThrough(Register lastStart, MemoryOp load, MemoryOp store, int size, int count) {
        Label loop = asm.here();
        for (int i = 0; i < count; i++) {
            asm.emit(load, DATA.get(i), IN, i * size);
            asm.emit(load, STREAM.get(i), KEYSTREAM, i * size);
        }
        for (int i = 0; i < count; i++) {
            asm.emit(XOR, DATA.get(i), DATA.get(i), STREAM.get(i));
            asm.emit(store, DATA.get(i), OUT, i * size);
        }
        advance(size * count);
        asm.branch(BGE, lastStart, IN, loop);
    }

    private void advance(int bytes) {
        List.of(KEYSTREAM, IN, OUT).forEach(pointer -> asm.emit(ADDI, pointer, pointer, bytes));
    }
}
