// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import java.util.ArrayList;
import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/** Independent chains of instructions, emitted overlapped like the stages of a pipeline, so that an in-order core need not wait. */
final class Strands {
    /** One chain, with a step for each instruction or pause. */
    final class Strand {
        private final List<Runnable> steps = new ArrayList<>();

        Strand then(RegisterOp op, Register rd, Register rs1, Register rs2) {
            steps.add(() -> asm.emit(op, rd, rs1, rs2));
            return this;
        }

        Strand then(ImmediateOp op, Register rd, Register rs1, int immediate) {
            steps.add(() -> asm.emit(op, rd, rs1, immediate));
            return this;
        }

        Strand then(MemoryOp op, Register value, Register base, int offset) {
            steps.add(() -> asm.emit(op, value, base, offset));
            return this;
        }

        /** Pauses until the strand has this many steps. */
        Strand until(int step) {
            while (steps.size() < step) {
                steps.add(null);
            }
            return this;
        }
    }

    private final RISCV64MacroAssembler asm;
    private final List<Strand> strands = new ArrayList<>();

    Strands(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    Strand add() {
        strands.add(new Strand());
        return strands.getLast();
    }

    /** Strand i ends before strand i + width begins, so those two may share their temporaries. */
    void emit(int width) {
        int length = 0;
        for (Strand strand : strands) {
            length = Math.max(length, strand.steps.size());
        }
        int stride = Math.max(1, Math.ceilDiv(length - 1, width));
        for (int time = 0; time < (strands.size() - 1) * stride + length; time++) {
            for (int i = Math.max(0, time / stride - width); i < strands.size() && i * stride <= time; i++) {
                List<Runnable> steps = strands.get(i).steps;
                int step = time - i * stride;
                if (step < steps.size() && steps.get(step) != null) {
                    steps.get(step).run();
                }
            }
        }
    }
}
