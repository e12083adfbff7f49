// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.EnumSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.reference.Reference;

/** A correct CRC32 in constant time, with a fault planted before it. The fault finds the secret seed in a0, the data in a1, the length in a2. */
final class Planted {
    /** Of the data in {@link #ONE_SHAPE}, which starts one byte after an aligned address. */
    static final int LENGTH = 70;

    static final Check WHOLE_SWEEP = subject -> new TraceTest(subject).keepsItsPromisesAtEveryStep();
    static final Check ONE_SHAPE = subject -> {
        try (TraceSweep sweep = new TraceSweep(subject)) {
            sweep.check(new TraceSweep.Shape(new KernelCall.Placement(false, 65, 0), LENGTH, 0, Inputs.Fill.ONES));
        }
    };

    /** Something that a check does to a kernel. */
    interface Check {
        void on(KernelUnderTest subject) throws Exception;
    }

    private Planted() {
    }

    static KernelUnderTest kernel(Timing timing, Consumer<RISCV64MacroAssembler> fault, Extension... needs) {
        return new KernelUnderTest(ZipChecksums.CRC32, new Kernel("planted", timing, fault.andThen(Planted::crc), needs), 128);
    }

    static KernelUnderTest kernel(Consumer<RISCV64MacroAssembler> fault, Extension... needs) {
        return kernel(Timing.CONSTANT, fault, needs);
    }

    /** The message must match the pattern somewhere, so that no other check can take the credit. */
    static void assertCaught(String pattern, Check check, KernelUnderTest subject) {
        String message = assertThrows(AssertionError.class, () -> check.on(subject)).getMessage();
        assertTrue(message, Pattern.compile(pattern).matcher(message).find());
    }

    /** Emits code behind the back of the assembler's own checks. */
    static void smuggle(RISCV64MacroAssembler asm, Consumer<RISCV64MacroAssembler> code) {
        RISCV64MacroAssembler other = new RISCV64MacroAssembler(CpuTarget.of(EnumSet.allOf(Extension.class)));
        other.vsetivli(ZERO, 0, VectorType.of(Sew.E8, Lmul.M1));
        int start = other.position();
        code.accept(other);
        byte[] bytes = other.close(true);
        IntStream.range(start, bytes.length).forEach(at -> asm.emitByte(bytes[at]));
    }

    static void unless(RISCV64MacroAssembler asm, BranchOp condition, Register left, Register right, Runnable code) {
        Label skip = new Label();
        asm.branch(condition, left, right, skip);
        code.run();
        asm.bind(skip);
    }

    private static void crc(RISCV64MacroAssembler asm) {
        asm.li(T1, Reference.CRC32_POLYNOMIAL);
        unless(asm, BEQ, A2, ZERO, () -> {
            asm.emit(ADD, A2, A2, A1);
            Label nextByte = asm.here();
            asm.emit(LBU, T0, A1, 0);
            asm.emit(XOR, A0, A0, T0);
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                asm.emit(SLLI, T0, A0, 63);
                asm.emit(SRAI, T0, T0, 63);
                asm.emit(AND, T0, T0, T1);
                asm.emit(SRLIW, A0, A0, 1);
                asm.emit(XOR, A0, A0, T0);
            }
            asm.emit(ADDI, A1, A1, 1);
            asm.branch(BNE, A1, A2, nextByte);
        });
    }
}
