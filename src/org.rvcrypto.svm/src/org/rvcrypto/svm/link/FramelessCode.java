// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import java.util.function.Consumer;
import jdk.graal.compiler.code.CompilationResult;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64FrameMap;

/** A method that is assembled without a graph. It makes no frame and no call, so no stack walk meets it. */
public final class FramelessCode {
    private FramelessCode() {
    }

    /** Fills in the result, and returns it. */
    public static CompilationResult assemble(CompilationResult result, CpuTarget cpu, Consumer<RISCV64MacroAssembler> code) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(cpu);
        asm.assemble(() -> code.accept(asm), () -> {
            asm.reset();
            result.resetForEmittingCode();
        });
        byte[] bytes = asm.close(true);
        result.setTargetCode(bytes, bytes.length);
        // The image's tables have no way to say zero.
        result.setTotalFrameSize(RISCV64FrameMap.LINKAGE_BYTES);
        return result;
    }
}
