// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.LIRValueUtil;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.PrimitiveConstant;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/** A value chosen by a comparison: without a branch where the CPU has a way, and otherwise by a branch over one move. */
final class RISCV64Selects {
    private final RISCV64LIRGenerator gen;

    RISCV64Selects(RISCV64LIRGenerator gen) {
        this.gen = gen;
    }

    Variable select(RISCV64ControlFlow.Test test, Value whenTrue, Value whenFalse) {
        LIRKind kind = gen.toRegisterKind(LIRKind.mergeReferenceInformation(whenTrue, whenFalse));
        if (test.op() == BranchOp.BGE || test.op() == BranchOp.BGEU || test.op() == BranchOp.BEQ) {
            return select(new RISCV64ControlFlow.Test(test.op().negate(), test.left(), test.right()), whenFalse, whenTrue);
        } else if (is(whenTrue, 1) && is(whenFalse, 0) || is(whenTrue, 0) && is(whenFalse, 1)) {
            return truthValue(test, kind, is(whenTrue, 1));
        }
        boolean smaller = whenTrue.equals(test.left()) && whenFalse.equals(test.right());
        boolean larger = whenTrue.equals(test.right()) && whenFalse.equals(test.left());
        if (gen.has(Extension.ZBB) && test.op() != BranchOp.BNE && (smaller || larger)) {
            RegisterOp op = test.op() == BranchOp.BLT ? smaller ? MIN : MAX : smaller ? MINU : MAXU;
            return gen.compute(op.name(), kind, (asm, result, in) -> asm.emit(op, result, in[0], in[1]), whenTrue, whenFalse);
        } else if (gen.has(Extension.ZICOND) && ((RISCV64Kind) kind.getPlatformKind()).isInteger()) {
            return byZeroing(test.op(), kind, test.left(), test.right(), whenTrue, whenFalse);
        }
        Variable result = gen.newVariable(kind);
        gen.append(new SelectOp(result, test, whenTrue, whenFalse));
        return result;
    }

    private Variable truthValue(RISCV64ControlFlow.Test test, LIRKind kind, boolean oneIfTrue) {
        BranchOp op = test.op();
        return gen.compute("SET", kind, (asm, result, in) -> {
            Register answer = nonZeroIf(asm, op, result, in[0], in[1]);
            if (!oneIfTrue) {
                asm.emit(ImmediateOp.SLTIU, result, answer, 1);
            } else if (op == BranchOp.BNE) {
                asm.emit(SLTU, result, ZERO, answer);
            }
        }, test.left(), test.right());
    }

    private Variable byZeroing(BranchOp op, LIRKind kind, Value... operands) {
        return gen.compute("CZERO", kind, (asm, result, in) -> {
            try (RISCV64MacroAssembler.Scratch scratch = asm.scratch(); RISCV64MacroAssembler.Scratch kept = asm.scratch()) {
                Register holds = nonZeroIf(asm, op, scratch.register(), in[0], in[1]);
                if (in[3].equals(ZERO)) {
                    asm.emit(CZERO_EQZ, result, in[2], holds);
                } else if (in[2].equals(ZERO)) {
                    asm.emit(CZERO_NEZ, result, in[3], holds);
                } else {
                    asm.emit(CZERO_EQZ, kept.register(), in[2], holds);
                    asm.emit(CZERO_NEZ, result, in[3], holds);
                    asm.emit(OR, result, result, kept.register());
                }
            }
        }, operands);
    }

    /** Returns the register that has the answer: the temporary, or an operand that is compared with zero. */
    private static Register nonZeroIf(RISCV64MacroAssembler asm, BranchOp op, Register temporary, Register left, Register right) {
        if (op == BranchOp.BNE && right.equals(ZERO)) {
            return left;
        }
        asm.emit(op == BranchOp.BNE ? XOR : op == BranchOp.BLT ? SLT : SLTU, temporary, left, right);
        return temporary;
    }

    private static boolean is(Value value, long number) {
        return value instanceof ConstantValue constant && constant.getConstant() instanceof PrimitiveConstant primitive
                && primitive.getJavaKind().isNumericInteger() && primitive.asLong() == number;
    }

    @Opcode("SELECT")
    private static final class SelectOp extends RISCV64LIRInstruction {
        private static final LIRInstructionClass<SelectOp> TYPE = LIRInstructionClass.create(SelectOp.class);

        @Def({REG, HINT}) private AllocatableValue result;
        @Use({REG, STACK, CONST}) private Value whenFalse;
        @Use({REG, STACK, CONST}) private Value whenTrue;
        @Use({REG, CONST}) private Value left;
        @Use({REG, CONST}) private Value right;
        private final BranchOp op;

        SelectOp(AllocatableValue result, RISCV64ControlFlow.Test test, Value whenTrue, Value whenFalse) {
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
            Label chosen = new Label();
            boolean trueFirst = overwrites(whenTrue);
            Value first = trueFirst ? whenTrue : whenFalse;
            if (overwrites(first) || !overwrites(left) && !overwrites(right)) {
                RISCV64Move.move(crb, asm, result, first);
                asm.branch(trueFirst ? op : op.negate(), register(left), register(right), chosen);
            } else {
                Label holds = new Label();
                asm.branch(op, register(left), register(right), holds);
                RISCV64Move.move(crb, asm, result, whenFalse);
                asm.jmp(chosen);
                asm.bind(holds);
            }
            RISCV64Move.move(crb, asm, result, trueFirst ? whenFalse : whenTrue);
            asm.bind(chosen);
        }

        private boolean overwrites(Value operand) {
            return LIRValueUtil.sameRegister(result, operand);
        }
    }
}
