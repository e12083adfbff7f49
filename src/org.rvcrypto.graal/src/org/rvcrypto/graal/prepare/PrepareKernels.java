// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import static org.rvcrypto.graal.asm.Abi.*;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.loader.KernelPack;
import org.rvcrypto.graal.runtime.Contract;
import org.rvcrypto.graal.runtime.Tier;

/** Assembles every kernel, and the loader's own few instructions, into the {@link KernelPack}. Its argument is the product's folder. */
public final class PrepareKernels {
    /** What C keeps across a call and a kernel does not. */
    private static final List<Register> SAVED = List.of(RA, S1, S2, S3, S4, S5, S6, S8, S9, S10);

    private PrepareKernels() {
    }

    public static void main(String[] arguments) throws IOException {
        PackWriter pack = new PackWriter();
        for (KernelPack.Helper helper : KernelPack.Helper.values()) {
            pack.array(helper(helper));
        }
        pack.u1(Contract.all().size());
        for (Contract routine : Contract.all()) {
            PackWriter kernels = new PackWriter().u1(Catalogue.kernels(routine).size());
            Catalogue.kernels(routine).forEach(kernel -> write(kernels, kernel));
            pack.section(kernels);
        }
        pack.save(Path.of(arguments[0]), KernelPack.NAME);
    }

    private static void write(PackWriter pack, Kernel kernel) {
        Tier tier = kernel.tier();
        pack.string(tier.name()).i8(tier.needs()).u1(tier.parts().size());
        for (Tier.Part part : tier.parts()) {
            pack.u1(part.routine().ordinal()).flag(part.isCalled());
            if (!part.isCalled()) {
                pack.string(part.kernel());
            }
        }
        Kernel.Code code = kernel.assemble();
        pack.i4(code.clobbers().stream().mapToInt(register -> 1 << register.encoding).sum());
        pack.array(assemble(Extension.RV64GC, asm -> {
            asm.uncompressed(() -> prelude(asm, kernel.calledParts()));
            for (byte value : code.bytes()) {
                asm.emitByte(value);
            }
        }));
    }

    /** It keeps the kernel's constants aligned, and writes no register but t0, t1 and those for the callees. */
    private static void prelude(RISCV64MacroAssembler asm, int callees) {
        while (asm.position() < KernelPack.COUNTING_ENTRY) {
            asm.emitByte(0);
        }
        loadWord(asm, T0, KernelPack.COUNTER);
        asm.li(T1, 1);
        asm.emit(AtomicOp.AMOADD, Long.SIZE, AtomicOp.Ordering.RELAXED, ZERO, T1, T0);
        GraalError.guarantee(asm.position() == KernelPack.ENTRY, "the counting has changed its length");
        for (int i = 0; i < callees; i++) {
            loadWord(asm, Kernel.CALLEES.get(i), KernelPack.CALLEES + i * Long.BYTES);
        }
    }

    private static void loadWord(RISCV64MacroAssembler asm, Register to, int place) {
        int here = asm.position();
        asm.auipc(to, 0);
        asm.emit(MemoryOp.LD, to, to, place - here);
    }

    private static byte[] helper(KernelPack.Helper helper) {
        return switch (helper) {
            case GATE -> assemble(Extension.RV64GC, PrepareKernels::gate);
            case RETURN_FALSE -> assemble(Extension.RV64GC, asm -> {
                asm.li(A0, 0);
                asm.ret();
            });
            case VECTOR_BYTES -> assemble(Extension.onBaseline(List.of(Extension.V)), asm -> {
                asm.vlenb(A0);
                asm.ret();
            });
        };
    }

    /** The function of the native method in {@link Gate}. Its last arguments, on the stack, are a0, a1 and the address to call. */
    private static void gate(RISCV64MacroAssembler asm) {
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

    private static byte[] assemble(Set<Extension> extensions, Consumer<RISCV64MacroAssembler> code) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(extensions));
        code.accept(asm);
        return asm.close(true);
    }
}
