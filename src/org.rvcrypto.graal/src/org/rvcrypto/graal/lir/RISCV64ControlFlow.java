// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.LabelRef;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.SwitchStrategy;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Ops that choose. RISC-V has no flags, so each carries its own comparison. */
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

    @Opcode("SELECT")
    static final class SelectOp extends RISCV64LIRInstruction {
        private static final LIRInstructionClass<SelectOp> TYPE = LIRInstructionClass.create(SelectOp.class);

        @Def(REG) private AllocatableValue result;
        @Use({REG, CONST}) private Value left;
        @Use({REG, CONST}) private Value right;
        @Use({REG, STACK, CONST}) private Value whenTrue;
        @Use({REG, STACK, CONST}) private Value whenFalse;
        private final BranchOp op;

        SelectOp(AllocatableValue result, Test test, Value whenTrue, Value whenFalse) {
            super(TYPE);
            this.result = result;
            this.left = test.left();
            this.right = test.right();
            this.op = test.op();
            this.whenTrue = whenTrue;
            this.whenFalse = whenFalse;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            Label holds = new Label();
            Label chosen = new Label();
            asm.branch(op, register(left), register(right), holds);
            RISCV64Move.move(crb, asm, result, whenFalse);
            asm.jmp(chosen);
            asm.bind(holds);
            RISCV64Move.move(crb, asm, result, whenTrue);
            asm.bind(chosen);
        }
    }

    /** A switch as a sequence or a tree of comparisons. */
    @Opcode("SWITCH")
    static final class SwitchOp extends RISCV64LIRInstruction implements StandardOp.BlockEndOp {
        private static final LIRInstructionClass<SwitchOp> TYPE = LIRInstructionClass.create(SwitchOp.class);

        @Use(REG) private AllocatableValue key;
        private final SwitchStrategy strategy;
        private final LabelRef[] targets;
        private final LabelRef otherwise;

        SwitchOp(SwitchStrategy strategy, AllocatableValue key, LabelRef[] targets, LabelRef otherwise) {
            super(TYPE);
            this.strategy = strategy;
            this.key = key;
            this.targets = targets;
            this.otherwise = otherwise;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            strategy.run(new SwitchStrategy.BaseSwitchClosure(crb, asm, targets, otherwise) {
                @Override
                protected void conditionalJump(int index, Condition condition, Label target) {
                    try (RISCV64MacroAssembler.Scratch scratch = asm.scratch()) {
                        Value candidate = scratch.register().asValue(key.getValueKind());
                        RISCV64Move.move(crb, asm, candidate, new ConstantValue(key.getValueKind(), strategy.getKeyConstants()[index]));
                        Test test = Test.of(condition, key, candidate);
                        asm.branch(test.op(), register(test.left()), register(test.right()), target);
                    }
                }
            });
        }
    }
}
