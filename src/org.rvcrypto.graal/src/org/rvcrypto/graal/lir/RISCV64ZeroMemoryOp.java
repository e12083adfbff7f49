// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.REG;
import static org.rvcrypto.graal.asm.Abi.ZERO;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.meta.AllocatableValue;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/** Clears aligned doublewords, eight at a time while that many are left. */
@Opcode("ZERO_MEMORY")
final class RISCV64ZeroMemoryOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<RISCV64ZeroMemoryOp> TYPE = LIRInstructionClass.create(RISCV64ZeroMemoryOp.class);
    private static final int STEP = 8 * Long.BYTES;

    @Use(REG) private AllocatableValue start;
    @Use(REG) private AllocatableValue bytes;

    RISCV64ZeroMemoryOp(AllocatableValue start, AllocatableValue bytes) {
        super(TYPE);
        this.start = start;
        this.bytes = bytes;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        try (RISCV64MacroAssembler.Scratch next = asm.scratch(); RISCV64MacroAssembler.Scratch end = asm.scratch()) {
            asm.mv(next.register(), register(start));
            for (int step : new int[] {STEP, Long.BYTES}) {
                Label done = new Label();
                asm.emit(ImmediateOp.ANDI, end.register(), register(bytes), -step);
                asm.emit(RegisterOp.ADD, end.register(), end.register(), register(start));
                asm.branch(BranchOp.BEQ, next.register(), end.register(), done);
                Label again = asm.here();
                for (int offset = 0; offset < step; offset += Long.BYTES) {
                    asm.emit(MemoryOp.SD, ZERO, next.register(), offset);
                }
                asm.add(next.register(), next.register(), step);
                asm.branch(BranchOp.BNE, next.register(), end.register(), again);
                asm.bind(done);
            }
        }
    }
}
