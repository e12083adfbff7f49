// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static org.rvcrypto.graal.asm.FloatOp.*;
import static org.rvcrypto.graal.lir.RISCV64ArithmeticLIRGenerator.pick;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.lir.gen.ArithmeticLIRGeneratorTool;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.FloatOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/** The floating-point operations whose rules in Java differ from those of the nearest instruction. */
final class RISCV64FloatMath {
    private final RISCV64LIRGenerator gen;

    RISCV64FloatMath(RISCV64LIRGenerator gen) {
        this.gen = gen;
    }

    /** The instruction saturates as Java does, but makes the largest value of a NaN, where Java wants zero. */
    Value truncate(RISCV64Kind to, FloatOp conversion, Value input, boolean canBeNaN) {
        FloatOp isNumber = pick(input, FEQ_S, FEQ_D);
        return gen.compute(conversion.name(), LIRKind.value(to), (asm, result, in) -> {
            asm.emit(conversion, FloatOp.Rounding.RTZ, result, in[0]);
            if (canBeNaN) {
                try (RISCV64MacroAssembler.Scratch mask = asm.scratch()) {
                    asm.emit(isNumber, mask.register(), in[0], in[0]);
                    asm.emit(RegisterOp.SUB, mask.register(), Abi.ZERO, mask.register());
                    asm.emit(RegisterOp.AND, result, result, mask.register());
                }
            }
        }, input);
    }

    /** The instruction prefers a number to a NaN, and Java the NaN. They agree that -0.0 is below 0.0. */
    Value minOrMax(FloatOp instruction, Value x, Value y) {
        FloatOp isNumber = pick(x, FEQ_S, FEQ_D);
        FloatOp propagate = pick(x, FADD_S, FADD_D);
        return gen.compute(instruction.name(), x.getValueKind(), (asm, result, in) -> {
            try (RISCV64MacroAssembler.Scratch first = asm.scratch(); RISCV64MacroAssembler.Scratch second = asm.scratch()) {
                Label numbers = new Label();
                Label done = new Label();
                asm.emit(isNumber, first.register(), in[0], in[0]);
                asm.emit(isNumber, second.register(), in[1], in[1]);
                asm.emit(RegisterOp.AND, first.register(), first.register(), second.register());
                asm.branch(BranchOp.BNE, first.register(), Abi.ZERO, numbers);
                asm.emit(propagate, result, in[0], in[1]);
                asm.jmp(done);
                asm.bind(numbers);
                asm.emit(instruction, result, in[0], in[1]);
                asm.bind(done);
            }
        }, x, y);
    }

    /** Through a long and back, with the sign restored for a result of zero. From 2^52 up there is nothing to round. */
    Value round(Value input, ArithmeticLIRGeneratorTool.RoundingMode mode) {
        FloatOp.Rounding rounding = switch (mode) {
            case NEAREST -> FloatOp.Rounding.RNE;
            case DOWN -> FloatOp.Rounding.RDN;
            case UP -> FloatOp.Rounding.RUP;
            case TRUNCATE -> FloatOp.Rounding.RTZ;
        };
        Value whole = gen.compute("ROUND", input.getValueKind(), (asm, result, in) -> {
            try (RISCV64MacroAssembler.Scratch integer = asm.scratch()) {
                asm.emit(pick(input, FCVT_L_S, FCVT_L_D), rounding, integer.register(), in[0]);
                asm.emit(pick(input, FCVT_S_L, FCVT_D_L), result, integer.register());
            }
        }, input);
        return ifMagnitude(input, Condition.LT, 0x1p52, gen.getArithmetic().emitMathCopySign(whole, input));
    }

    Value signum(Value input) {
        return ifMagnitude(input, Condition.GT, 0, gen.getArithmetic().emitMathCopySign(constant(input, 1), input));
    }

    /** Any other input, a NaN included, is its own result. */
    private Value ifMagnitude(Value input, Condition condition, double limit, Value result) {
        Value magnitude = gen.getArithmetic().emitMathAbs(input);
        return gen.emitConditionalMove(input.getPlatformKind(), magnitude, constant(input, limit), condition, false, result, input);
    }

    private Value constant(Value like, double value) {
        return gen.emitJavaConstant(pick(like, JavaConstant.forFloat((float) value), JavaConstant.forDouble(value)));
    }
}
