// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import static org.rvcrypto.graal.asm.Abi.*;

import java.io.IOException;
import java.nio.file.Path;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.Tier;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.KernelPack;

/** Assembles every kernel, and the loader's own few instructions, into the {@link KernelPack}. Its argument is the product's folder. */
public final class PrepareKernels {
    private PrepareKernels() {
    }

    public static void main(String[] arguments) throws IOException {
        PackWriter pack = new PackWriter();
        for (KernelPack.Helper helper : KernelPack.Helper.values()) {
            pack.array(LoaderCode.of(helper));
        }
        pack.u1(Catalogue.ROUTINES.size());
        for (Routine routine : Catalogue.ROUTINES) {
            Enum<?> cases = (Enum<?>) routine.knownAnswer().cases();
            PackWriter answer = new PackWriter().string(cases.getClass().getName()).string(cases.name()).i8(routine.knownAnswer().fingerprint());
            PackWriter kernels = new PackWriter().u1(routine.kernels().size());
            routine.kernels().forEach(kernel -> write(kernels, kernel));
            pack.string(routine.publicName()).flag(routine.isIntrinsic()).section(answer).section(kernels);
        }
        pack.save(Path.of(arguments[0]), KernelPack.NAME);
    }

    private static void write(PackWriter pack, Kernel kernel) {
        Tier tier = Catalogue.tier(kernel);
        pack.string(tier.name()).i8(tier.needs()).u1(tier.parts().size());
        for (Tier.Part part : tier.parts()) {
            pack.u1(part.routine().index()).flag(part.isCalled());
            if (!part.isCalled()) {
                pack.string(part.kernel());
            }
        }
        Kernel.Code code = kernel.assemble();
        pack.i4(code.clobbers().stream().mapToInt(register -> 1 << register.encoding).sum());
        pack.array(LoaderCode.assemble(Extension.RV64GC, asm -> {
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
}
