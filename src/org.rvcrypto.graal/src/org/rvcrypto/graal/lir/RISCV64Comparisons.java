// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.PlatformKind;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.FloatOp;

/** Turns Graal's comparisons into what a branch instruction can test, computing the rest beforehand. */
final class RISCV64Comparisons {
    private static final Value ZERO = new ConstantValue(LIRKind.value(RISCV64Kind.DWORD), JavaConstant.INT_0);

    private final RISCV64LIRGenerator gen;

    RISCV64Comparisons(RISCV64LIRGenerator gen) {
        this.gen = gen;
    }

    RISCV64ControlFlow.Test compare(PlatformKind kind, Value left, Value right, Condition condition, boolean unorderedIsTrue) {
        if (((RISCV64Kind) kind).isFP()) {
            return compareFloats(kind == RISCV64Kind.DOUBLE, left, right, condition, unorderedIsTrue);
        }
        Value x = gen.registerOrZero(widened(kind, left, condition));
        Value y = gen.registerOrZero(widened(kind, right, condition));
        return RISCV64ControlFlow.Test.of(condition, x, y);
    }

    /** Holds if the two have no bit in common. */
    RISCV64ControlFlow.Test disjoint(Value left, Value right) {
        return RISCV64ControlFlow.Test.of(Condition.EQ, gen.getArithmetic().emitAnd(left, right), ZERO);
    }

    /** The bits above a byte or a short are undefined. */
    private Value widened(PlatformKind kind, Value value, Condition condition) {
        int bits = kind.getSizeInBytes() * Byte.SIZE;
        if (bits >= Integer.SIZE) {
            return value;
        }
        return condition.isUnsigned() ? gen.getArithmetic().emitZeroExtend(value, bits, Integer.SIZE)
                : gen.getArithmetic().emitSignExtend(value, bits, Integer.SIZE);
    }

    /** The instructions answer no for a NaN, so a comparison that wants yes asks the opposite question. */
    private RISCV64ControlFlow.Test compareFloats(boolean wide, Value left, Value right, Condition condition, boolean unorderedIsTrue) {
        Condition asked = unorderedIsTrue ? condition.negate() : condition;
        FloatOp less = wide ? FloatOp.FLT_D : FloatOp.FLT_S;
        FloatOp atMost = wide ? FloatOp.FLE_D : FloatOp.FLE_S;
        Value answer = switch (asked) {
            case EQ -> ask(wide ? FloatOp.FEQ_D : FloatOp.FEQ_S, left, right);
            case NE -> gen.getArithmetic().emitOr(ask(less, left, right), ask(less, right, left));
            case LT -> ask(less, left, right);
            case GT -> ask(less, right, left);
            case LE -> ask(atMost, left, right);
            case GE -> ask(atMost, right, left);
            default -> throw GraalError.shouldNotReachHereUnexpectedValue(condition);
        };
        return RISCV64ControlFlow.Test.of(unorderedIsTrue ? Condition.EQ : Condition.NE, answer, ZERO);
    }

    private Value ask(FloatOp question, Value left, Value right) {
        return gen.compute(question.name(), ZERO.getValueKind(), (asm, result, in) -> asm.emit(question, result, in[0], in[1]), left, right);
    }
}
