// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.LabelRef;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Conditional branches. RISC-V has no flags, so each carries its own comparison. */
final class RISCV64ControlFlow {
    private RISCV64ControlFlow() {
    }

    /** A comparison that one branch instruction can make. Its operands are registers or zero. */
    record Test(BranchOp op, Value left, Value right) {
        static Test of(Condition condition, Value left, Value right) {
            return switch (condition) {
                case EQ -> new Test(BranchOp.BEQ, left, right);
                case NE -> new Test(BranchOp.BNE, left, right);
                case LT -> new Test(BranchOp.BLT, left, right);
                case GE -> new Test(BranchOp.BGE, left, right);
                case BT -> new Test(BranchOp.BLTU, left, right);
                case AE -> new Test(BranchOp.BGEU, left, right);
                case GT, LE, AT, BE -> of(condition.mirror(), right, left);
            };
        }
    }

    @Opcode("BRANCH")
    static final class CompareBranchOp extends RISCV64LIRInstruction implements StandardOp.BranchOp {
        private static final LIRInstructionClass<CompareBranchOp> TYPE = LIRInstructionClass.create(CompareBranchOp.class);

        @Use({REG, CONST}) private Value left;
        @Use({REG, CONST}) private Value right;
        private final BranchOp op;
        private final LabelRef whenTrue;
        private final LabelRef whenFalse;
        private final double probability;

        CompareBranchOp(Test test, LabelRef whenTrue, LabelRef whenFalse, double probability) {
            super(TYPE);
            this.left = test.left();
            this.right = test.right();
            this.op = test.op();
            this.whenTrue = whenTrue;
            this.whenFalse = whenFalse;
            this.probability = probability;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            boolean negate = crb.isSuccessorEdge(whenTrue) || !crb.isSuccessorEdge(whenFalse) && probability < 0.5;
            asm.branch(negate ? op.negate() : op, register(left), register(right), (negate ? whenFalse : whenTrue).label());
            LabelRef otherwise = negate ? whenTrue : whenFalse;
            if (!crb.isSuccessorEdge(otherwise)) {
                asm.jmp(otherwise.label());
            }
        }
    }
}
