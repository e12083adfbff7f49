// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Scrub;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.KernelPack;
import org.rvcrypto.graal.runtime.loader.linux.Gate;

/** The few instructions that the loader needs beside the kernels. */
final class LoaderCode {
    /** What C keeps across a call and a kernel does not. */
    private static final List<Register> SAVED = List.of(RA, S1, S2, S3, S4, S5, S6, S8, S9, S10);
    private static final int GUARD_FRAME = 16;

    private LoaderCode() {
    }

    static byte[] of(KernelPack.Helper helper) {
        return assemble(Extension.onBaseline(List.of(Extension.V)), asm -> {
            switch (helper) {
                case GATE -> gate(asm);
                case GUARD -> guard(asm, false);
                case VECTOR_GUARD -> guard(asm, true);
                default -> {
                    asm.li(A0, 0);
                    asm.ret();
                }
            }
        });
    }

    static byte[] assemble(Set<Extension> extensions, Consumer<RISCV64MacroAssembler> code) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(extensions));
        code.accept(asm);
        return asm.close(true);
    }

    /** The entries that {@link Gate} names. */
    private static void gate(RISCV64MacroAssembler asm) {
        asm.uncompressed(() -> {
            asm.ecall();
            asm.ret();
            GraalError.guarantee(asm.position() == Gate.VECTOR_BYTES, "an entry of the gate has moved");
            // RVV 0.7.1 reserves the bits of ta and ma. It sets vill and gives 0, where reading vlenb might trap.
            asm.vsetvli(A0, ZERO, VectorType.of(Sew.E8, Lmul.M1));
            asm.ret();
            GraalError.guarantee(asm.position() == Gate.NATIVE_METHOD, "an entry of the gate has moved");
        });
        // Its last arguments, on the stack, are a0, a1 and the address to call.
        int frame = SAVED.size() * Long.BYTES;
        asm.emit(MemoryOp.LD, A0, SP, 0);
        asm.emit(MemoryOp.LD, A1, SP, Long.BYTES);
        asm.emit(MemoryOp.LD, T1, SP, 2 * Long.BYTES);
        asm.add(SP, SP, -frame);
        for (int i = 0; i < SAVED.size(); i++) {
            asm.emit(MemoryOp.SD, SAVED.get(i), SP, i * Long.BYTES);
        }
        asm.jalr(RA, T1, 0);
        for (int i = 0; i < SAVED.size(); i++) {
            asm.emit(MemoryOp.LD, SAVED.get(i), SP, i * Long.BYTES);
        }
        asm.add(SP, SP, frame);
        asm.ret();
    }

    /**
     * Calls the kernel in t1, in a frame that the frame pointer finds again from any depth. After a fault it does what the kernel had left to
     * do: it wipes the stack and the registers. The result is then 0.
     */
    private static void guard(RISCV64MacroAssembler asm, boolean hasVectors) {
        Label fault = new Label();
        Label wiped = new Label();
        asm.uncompressed(() -> asm.jmp(fault));
        GraalError.guarantee(asm.position() == KernelPack.GUARD_ENTRY, "the entry of the guard has moved");
        asm.add(SP, SP, -GUARD_FRAME);
        asm.emit(MemoryOp.SD, RA, SP, Long.BYTES);
        asm.emit(MemoryOp.SD, FP, SP, 0);
        asm.add(FP, SP, GUARD_FRAME);
        asm.jalr(RA, T1, 0);
        Label leave = asm.here();
        asm.emit(MemoryOp.LD, RA, SP, Long.BYTES);
        asm.emit(MemoryOp.LD, FP, SP, 0);
        asm.add(SP, SP, GUARD_FRAME);
        asm.ret();

        asm.bind(fault);
        asm.add(T0, FP, -GUARD_FRAME);
        Label wipe = asm.here();
        asm.branch(BranchOp.BGEU, SP, T0, wiped);
        asm.emit(MemoryOp.SD, ZERO, SP, 0);
        asm.emit(MemoryOp.SD, ZERO, SP, Long.BYTES);
        asm.add(SP, SP, 2 * Long.BYTES);
        asm.jmp(wipe);
        asm.bind(wiped);
        if (hasVectors) {
            Scrub.vectors(asm);
        }
        Scrub.integers(asm, Kernel.USABLE);
        asm.jmp(leave);
    }
}
