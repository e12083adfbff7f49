// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static org.rvcrypto.graal.asm.FloatOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.math.RoundingMode;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.calc.FloatConvert;
import jdk.graal.compiler.core.common.memory.MemoryExtendKind;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.core.common.spi.ForeignCallSignature;
import jdk.graal.compiler.core.target.Backend;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRValueUtil;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.gen.ArithmeticLIRGenerator;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.PlatformKind;
import jdk.vm.ci.meta.PrimitiveConstant;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.meta.ValueKind;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.FloatOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.UnaryOp;

/** Selects the instructions for arithmetic, conversions and memory access. Wherever two are named, the 32-bit one comes first. */
final class RISCV64ArithmeticLIRGenerator extends ArithmeticLIRGenerator {
    /** RISC-V has no overflow flag. An operation that is asked to set flags leaves a test here instead. */
    private RISCV64ControlFlow.Test overflow;

    RISCV64ControlFlow.Test overflowOfLastOperation() {
        return overflow;
    }

    private RISCV64LIRGenerator gen() {
        return (RISCV64LIRGenerator) getLIRGen();
    }

    @Override
    protected boolean isNumericInteger(PlatformKind kind) {
        return ((RISCV64Kind) kind).isInteger();
    }

    @Override
    protected Variable emitAdd(LIRKind kind, Value a, Value b, boolean setFlags) {
        if (isFloat(a)) {
            return floating(kind, pick(a, FADD_S, FADD_D), a, b);
        }
        Variable sum = integer(kind, pick(a, ADDW, ADD), pick(a, ADDIW, ADDI), a, b);
        if (setFlags) {
            overflow = isWide(a) ? differ(less(sum, a), less(b, constant(b, 0))) : differ(sum, exact(ADD, a, b));
        }
        return sum;
    }

    @Override
    protected Variable emitSub(LIRKind kind, Value a, Value b, boolean setFlags) {
        if (isFloat(a)) {
            return floating(kind, pick(a, FSUB_S, FSUB_D), a, b);
        }
        Variable difference = integer(kind, pick(a, SUBW, SUB), null, a, b);
        if (setFlags) {
            overflow = isWide(a) ? differ(less(difference, constant(a, 0)), less(a, b)) : differ(difference, exact(SUB, a, b));
        }
        return difference;
    }

    @Override
    public Value emitMul(Value a, Value b, boolean setFlags) {
        if (isFloat(a)) {
            return floating(pick(a, FMUL_S, FMUL_D), a, b);
        }
        Value product = integer(pick(a, MULW, MUL), null, a, b);
        if (setFlags) {
            overflow = isWide(a) ? differ(emitMulHigh(a, b), emitShr(product, constant(a, Long.SIZE - 1))) : differ(product, exact(MUL, a, b));
        }
        return product;
    }

    @Override
    public Value emitNegate(Value input, boolean setFlags) {
        return isFloat(input) ? floating(pick(input, FSGNJN_S, FSGNJN_D), input, input) : emitSub(constant(input, 0), input, setFlags);
    }

    /** The long result of two ints. */
    private Value exact(RegisterOp op, Value a, Value b) {
        return integer(RISCV64LIRGenerator.WORD, op, op == ADD ? ADDI : null, a, b);
    }

    private Value less(Value a, Value b) {
        return integer(SLT, SLTI, a, b);
    }

    private static RISCV64ControlFlow.Test differ(Value a, Value b) {
        return new RISCV64ControlFlow.Test(BranchOp.BNE, a, b);
    }

    @Override
    public Value emitMulHigh(Value a, Value b) {
        return isWide(a) ? integer(MULH, null, a, b) : upperHalf(exact(MUL, a, b));
    }

    @Override
    public Value emitUMulHigh(Value a, Value b) {
        return isWide(a) ? integer(MULHU, null, a, b) : upperHalf(emitMul(emitZeroExtend(a, 32, 64), emitZeroExtend(b, 32, 64), false));
    }

    /** Division never traps, so lowering has put a guard before it. Its overflow is Java's. */
    @Override
    public Value emitDiv(Value a, Value b, LIRFrameState state) {
        return isFloat(a) ? floating(pick(a, FDIV_S, FDIV_D), a, b) : integer(pick(a, DIVW, DIV), null, a, b);
    }

    @Override
    public Value emitRem(Value a, Value b, LIRFrameState state) {
        if (isFloat(a)) {
            ForeignCallSignature function = pick(a, Backend.ARITHMETIC_FREM, Backend.ARITHMETIC_DREM);
            return gen().emitForeignCall(gen().getForeignCalls().lookupForeignCall(function), null, a, b);
        }
        return integer(pick(a, REMW, REM), null, a, b);
    }

    @Override
    public Value emitUDiv(Value a, Value b, LIRFrameState state) {
        return integer(pick(a, DIVUW, DIVU), null, a, b);
    }

    @Override
    public Value emitURem(Value a, Value b, LIRFrameState state) {
        return integer(pick(a, REMUW, REMU), null, a, b);
    }

    @Override
    public Value emitNot(Value input) {
        return emitXor(input, constant(input, -1));
    }

    @Override
    public Value emitAnd(Value a, Value b) {
        return integer(AND, ANDI, a, b);
    }

    @Override
    public Value emitOr(Value a, Value b) {
        return integer(OR, ORI, a, b);
    }

    @Override
    public Value emitXor(Value a, Value b) {
        return integer(XOR, XORI, a, b);
    }

    @Override
    public Value emitShl(Value a, Value b) {
        return integer(pick(a, SLLW, SLL), pick(a, SLLIW, SLLI), a, distance(a, b));
    }

    @Override
    public Value emitShr(Value a, Value b) {
        return integer(pick(a, SRAW, SRA), pick(a, SRAIW, SRAI), a, distance(a, b));
    }

    @Override
    public Value emitUShr(Value a, Value b) {
        return integer(pick(a, SRLW, SRL), pick(a, SRLIW, SRLI), a, distance(a, b));
    }

    private static Value distance(Value shifted, Value by) {
        return LIRValueUtil.isJavaConstant(by) ? constant(by, (int) LIRValueUtil.asJavaConstant(by).asLong() & pick(shifted, 31, 63)) : by;
    }

    @Override
    public Value emitNarrow(Value input, int bits) {
        return isWide(input) ? emitSignExtend(input, Integer.SIZE, Integer.SIZE) : input;
    }

    @Override
    public Value emitSignExtend(Value input, int fromBits, int toBits) {
        boolean extendedAlready = fromBits == Integer.SIZE && !isWide(input);
        return gen().compute("SIGN_EXTEND", resized(input, toBits), (asm, result, in) -> {
            if (extendedAlready) {
                asm.mv(result, in[0]);
            } else {
                asm.signExtend(result, in[0], fromBits);
            }
        }, input);
    }

    @Override
    public Value emitZeroExtend(Value input, int fromBits, int toBits, boolean requiresExplicitZeroExtend, boolean requiresLIRKindChange) {
        return gen().compute("ZERO_EXTEND", resized(input, toBits), (asm, result, in) -> asm.zeroExtend(result, in[0], fromBits), input);
    }

    @Override
    public Value emitReinterpret(LIRKind to, Value input) {
        boolean toFloat = ((RISCV64Kind) to.getPlatformKind()).isFP();
        if (toFloat == isFloat(input)) {
            return gen().emitMove(to, input);
        }
        return floating(to, toFloat ? pick(input, FMV_W_X, FMV_D_X) : pick(input, FMV_X_W, FMV_X_D), input);
    }

    @Override
    public Value emitFloatConvert(FloatConvert op, Value input, boolean canBeNaN, boolean canOverflow) {
        return switch (op) {
            case F2I, D2I -> floatMath().truncate(RISCV64Kind.DWORD, pick(input, FCVT_W_S, FCVT_W_D), input, canBeNaN);
            case F2L, D2L -> floatMath().truncate(RISCV64Kind.QWORD, pick(input, FCVT_L_S, FCVT_L_D), input, canBeNaN);
            case I2F, L2F -> floating(LIRKind.value(RISCV64Kind.SINGLE), pick(input, FCVT_S_W, FCVT_S_L), input);
            case I2D, L2D -> floating(LIRKind.value(RISCV64Kind.DOUBLE), pick(input, FCVT_D_W, FCVT_D_L), input);
            case F2D -> floating(LIRKind.value(RISCV64Kind.DOUBLE), FCVT_D_S, input);
            case D2F -> floating(LIRKind.value(RISCV64Kind.SINGLE), FCVT_S_D, input);
            default -> throw Unsupported.feature("the conversion " + op);
        };
    }

    @Override
    public Value emitMathAbs(Value input) {
        if (isFloat(input)) {
            return floating(pick(input, FSGNJX_S, FSGNJX_D), input, input);
        }
        Value sign = emitShr(input, constant(input, pick(input, 31, 63)));
        return emitSub(emitXor(input, sign), sign, false);
    }

    @Override
    public Value emitMathSqrt(Value input) {
        return floating(pick(input, FSQRT_S, FSQRT_D), input);
    }

    @Override
    public Variable emitLoad(LIRKind kind, Value address, LIRFrameState state, MemoryOrderMode order, MemoryExtendKind extension) {
        RISCV64Kind stored = (RISCV64Kind) kind.getPlatformKind();
        boolean extended = extension.isExtended();
        Variable result = gen().newVariable(extended ? resized(kind, extension.getExtendedBitSize()) : gen().toRegisterKind(kind));
        MemoryOp instruction = RISCV64Memory.load(stored.getSizeInBytes(), stored.isFP(),
                extended ? extension.isZeroExtend() : RISCV64Move.isCompressedReference(kind));
        gen().append(new RISCV64Memory.LoadOp(instruction, result, gen().asAddress(address), state, order));
        return result;
    }

    @Override
    public void emitStore(ValueKind<?> kind, Value address, Value input, LIRFrameState state, MemoryOrderMode order) {
        MemoryOp instruction = RISCV64Memory.store(kind.getPlatformKind().getSizeInBytes(), isFloat(input));
        gen().append(new RISCV64Memory.StoreOp(instruction, gen().registerOrZero(input), gen().asAddress(address), state, order));
    }

    @Override
    public Value emitFusedMultiplyAdd(Value a, Value b, Value c) {
        return floating(pick(a, FMADD_S, FMADD_D), a, b, c);
    }

    @Override
    public Value emitXorFP(Value a, Value b) {
        throw Unsupported.feature("XOR of floating-point values");
    }

    @Override
    public Value emitMathSignum(Value input) {
        return floatMath().signum(input);
    }

    @Override
    public Value emitMathCopySign(Value magnitude, Value sign) {
        return floating(pick(sign, FSGNJ_S, FSGNJ_D), magnitude, sign);
    }

    @Override
    public Value emitRound(Value input, RoundingMode mode) {
        return floatMath().round(input, mode);
    }

    @Override
    public Value emitMathMin(Value a, Value b) {
        return isFloat(a) ? floatMath().minOrMax(pick(a, FMIN_S, FMIN_D), a, b) : firstIf(Condition.LT, a, b);
    }

    @Override
    public Value emitMathMax(Value a, Value b) {
        return isFloat(a) ? floatMath().minOrMax(pick(a, FMAX_S, FMAX_D), a, b) : firstIf(Condition.GT, a, b);
    }

    @Override
    public Value emitMathUnsignedMin(Value a, Value b) {
        return firstIf(Condition.BT, a, b);
    }

    @Override
    public Value emitMathUnsignedMax(Value a, Value b) {
        return firstIf(Condition.AT, a, b);
    }

    @Override
    public Value emitBitCount(Value operand) {
        return count(pick(operand, UnaryOp.CPOPW, UnaryOp.CPOP), operand);
    }

    @Override
    public Value emitCountLeadingZeros(Value operand) {
        return count(pick(operand, UnaryOp.CLZW, UnaryOp.CLZ), operand);
    }

    @Override
    public Value emitCountTrailingZeros(Value operand) {
        return count(pick(operand, UnaryOp.CTZW, UnaryOp.CTZ), operand);
    }

    @Override
    public Value emitBitScanForward(Value operand) {
        throw Unsupported.feature("the bit scans of x86");
    }

    @Override
    public Value emitBitScanReverse(Value operand) {
        throw Unsupported.feature("the bit scans of x86");
    }

    /** Needs Zbb, without which no plugin asks for it. */
    private Value count(UnaryOp op, Value operand) {
        return gen().compute(op.name(), LIRKind.value(RISCV64Kind.DWORD), (asm, result, in) -> asm.emit(op, result, in[0]), operand);
    }

    private Value firstIf(Condition condition, Value a, Value b) {
        return gen().emitConditionalMove(a.getPlatformKind(), a, b, condition, false, a, b);
    }

    private RISCV64FloatMath floatMath() {
        return new RISCV64FloatMath(gen());
    }

    private Value upperHalf(Value product) {
        return integer(resized(product, Integer.SIZE), SRA, SRAI, product, constant(product, Integer.SIZE));
    }

    private Variable integer(RegisterOp op, ImmediateOp immediateForm, Value a, Value b) {
        return integer(LIRKind.combine(a, b).changeType(a.getPlatformKind()), op, immediateForm, a, b);
    }

    /** The immediate form is null where there is none. */
    private Variable integer(LIRKind kind, RegisterOp op, ImmediateOp immediateForm, Value a, Value b) {
        if (immediateForm != null && b instanceof ConstantValue value && value.getConstant() instanceof PrimitiveConstant number
                && immediateForm.accepts(number.asLong())) {
            return gen().compute(immediateForm.name(), kind, (asm, result, in) -> asm.emit(immediateForm, result, in[0], number.asLong()), a);
        }
        return gen().compute(op.name(), kind, (asm, result, in) -> asm.emit(op, result, in[0], in[1]), a, b);
    }

    private Variable floating(FloatOp op, Value... inputs) {
        return floating(LIRKind.combine(inputs), op, inputs);
    }

    private Variable floating(LIRKind kind, FloatOp op, Value... inputs) {
        return gen().compute(op.name(), kind, (asm, result, in) -> {
            Register[] operands = new Register[1 + in.length];
            operands[0] = result;
            System.arraycopy(in, 0, operands, 1, in.length);
            asm.emit(op, operands);
        }, inputs);
    }

    private static Value constant(Value like, int value) {
        return new ConstantValue(LIRKind.value(like.getPlatformKind()), isWide(like) ? JavaConstant.forLong(value) : JavaConstant.forInt(value));
    }

    private static LIRKind resized(Value value, int bits) {
        return resized(LIRKind.combine(value), bits);
    }

    private static LIRKind resized(LIRKind kind, int bits) {
        return kind.changeType(bits > Integer.SIZE ? RISCV64Kind.QWORD : RISCV64Kind.DWORD);
    }

    static <T> T pick(Value operand, T narrow, T wide) {
        return isWide(operand) ? wide : narrow;
    }

    private static boolean isWide(Value value) {
        return value.getPlatformKind().getSizeInBytes() == Long.BYTES;
    }

    private static boolean isFloat(Value value) {
        return ((RISCV64Kind) value.getPlatformKind()).isFP();
    }
}
