// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * A value of a {@link Formula}: 64 bits, or a vector of lanes. Each operation adds its instructions to the formula. A narrower word lies
 * in the low bits, and the others may hold anything.
 */
public final class Term {
    private static final Map<Object, VectorOp> ON_LANES = Map.ofEntries(Map.entry(ADD, VectorOp.VADD), Map.entry(ADDI, VectorOp.VADD),
            Map.entry(SUB, VectorOp.VSUB), Map.entry(XOR, VectorOp.VXOR), Map.entry(OR, VectorOp.VOR), Map.entry(AND, VectorOp.VAND),
            Map.entry(ANDI, VectorOp.VAND), Map.entry(MUL, VectorOp.VMUL), Map.entry(MULHU, VectorOp.VMULHU), Map.entry(CLMUL, VectorOp.VCLMUL),
            Map.entry(CLMULH, VectorOp.VCLMULH), Map.entry(SLLI, VectorOp.VSLL), Map.entry(SRLI, VectorOp.VSRL), Map.entry(SRAI, VectorOp.VSRA));
    private static final Map<RegisterOp, Step.Unit> SLOW = Map.of(MUL, Step.Unit.MULTIPLIER, MULHU, Step.Unit.MULTIPLIER, MULH, Step.Unit.MULTIPLIER,
            CLMUL, Step.Unit.CARRYLESS, CLMULH, Step.Unit.CARRYLESS);

    final Step step;
    private final Formula formula;
    private final RISCV64MacroAssembler asm;

    Term(Formula formula, Step step) {
        this.formula = formula;
        this.asm = formula.asm;
        this.step = step;
    }

    public Formula formula() {
        return formula;
    }

    /** Beside a vector, an integer stands for every lane. */
    public Term apply(RegisterOp op, Term right) {
        return formula.append(new Step(SLOW.getOrDefault(op, Step.Unit.ARITHMETIC), step.isVector, null, it -> {
            if (!it.isVector) {
                asm.emit(op, it.register(), it.operand(0).register(), it.operand(1).register());
            } else if (it.operand(1).isVector) {
                asm.emit(ON_LANES.get(op), it.vector(), it.operand(0).vector(), it.operand(1).vector());
            } else {
                asm.emit(ON_LANES.get(op), it.vector(), it.operand(0).vector(), it.operand(1).register());
            }
        }, step, right.step));
    }

    public Term apply(ImmediateOp op, int immediate) {
        if (!step.isVector) {
            return compute(it -> asm.emit(op, it.register(), it.operand(0).register(), immediate), step);
        } else if (op == ADDI || op == ANDI ? immediate >= -16 && immediate < 16 : immediate < Integer.SIZE) {
            return compute(it -> asm.emit(ON_LANES.get(op), it.vector(), it.operand(0).vector(), immediate), step);
        }
        return compute(it -> asm.emit(ON_LANES.get(op), it.vector(), it.operand(0).vector(), it.operand(1).register()), step,
                formula.number(immediate).step);
    }

    public Term apply(UnaryOp op) {
        return compute(it -> asm.emit(op, it.register(), it.operand(0).register()), step);
    }

    /** From this address. */
    public Term load(MemoryOp op, int offset) {
        return load(op, offset, new Step.Place(step, offset, op.bytes()));
    }

    /** From a table at this address, which no store changes. */
    public Term lookUp(MemoryOp op, int offset) {
        return load(op, offset, null);
    }

    /** To this address. */
    public void store(MemoryOp op, int offset, Term value) {
        formula.append(new Step(Step.Unit.STORE, false, new Step.Place(step, offset, op.bytes()),
                it -> asm.emit(op, it.operand(0).register(), it.operand(1).register(), offset), value.step, step));
    }

    /** As {@link #lookUp}, a lane of 32 bits from every so many bytes. Without a stride, they lie side by side. So it is in the next. */
    public Term lookUpLanes(Term stride) {
        return formula.append(new Step(Step.Unit.LOAD, true, null, it -> asm.vload(lanes(stride), it.vector(), it.operand(0).register()),
                step, (stride == null ? this : stride).step));
    }

    /** It may move past any other store. */
    public void storeLanes(Term stride, Term value) {
        formula.append(new Step(Step.Unit.STORE, false, null, it -> asm.vstore(lanes(stride), it.operand(0).vector(), it.operand(1).register()),
                value.step, step, (stride == null ? this : stride).step));
    }

    public Term plus(Term other) {
        return apply(ADD, other);
    }

    public Term plus(int addend) {
        return addend == 0 ? this : apply(ADDI, addend);
    }

    public Term minus(Term other) {
        return apply(SUB, other);
    }

    public Term subtractedFrom(Term integer) {
        return step.isVector ? compute(it -> asm.emit(VectorOp.VRSUB, it.vector(), it.operand(0).vector(), it.operand(1).register()), step,
                integer.step) : integer.minus(this);
    }

    public Term negated() {
        return compute(it -> asm.emit(SUB, it.register(), Abi.ZERO, it.operand(0).register()), step);
    }

    /** The low 64 bits. */
    public Term times(Term other) {
        return apply(MUL, other);
    }

    /** 1 or 0, for unsigned numbers. */
    public Term isBelow(Term other) {
        return apply(SLTU, other);
    }

    public Term xor(Term other) {
        return apply(XOR, other);
    }

    public Term or(Term other) {
        return apply(OR, other);
    }

    public Term and(Term other) {
        return apply(AND, other);
    }

    public Term and(long mask) {
        return ANDI.accepts(mask) ? apply(ANDI, (int) mask) : and(formula.constant(mask));
    }

    public Term not() {
        return apply(XORI, -1);
    }

    /** Each bit of this picks the bit of the first value, or else that of the second. */
    public Term choose(Term ifSet, Term ifClear) {
        return ifSet.xor(ifClear).and(this).xor(ifClear);
    }

    public Term shiftLeft(int distance) {
        return distance == 0 ? this : apply(SLLI, distance);
    }

    public Term shiftRight(int distance) {
        return distance == 0 ? this : apply(SRLI, distance);
    }

    /** Of a word of 32 or 64 bits. */
    public Term shiftRight(int bits, int distance) {
        return apply(bits == Long.SIZE ? SRLI : SRLIW, distance);
    }

    public Term shiftSigned(int distance) {
        return apply(SRAI, distance);
    }

    /** Of a word of 32 or 64 bits, by any distance. */
    public Term rotateRight(int bits, int distance) {
        int right = Math.floorMod(distance, bits);
        if (right == 0) {
            return this;
        }
        return asm.has(Extension.ZBB) ? apply(bits == Long.SIZE ? RORI : RORIW, right) : shiftRight(bits, right).or(shiftLeft(bits - right));
    }

    public Term rotateLeft(int bits, int distance) {
        return rotateRight(bits, -distance);
    }

    /** (this << distance) + addend */
    public Term shiftAndAdd(int distance, Term addend) {
        return asm.has(Extension.ZBA) && distance >= 1 && distance <= 3 ? apply(List.of(SH1ADD, SH2ADD, SH3ADD).get(distance - 1), addend)
                : shiftLeft(distance).plus(addend);
    }

    /** A word of 32 or 64 bits from this address, which must be aligned for it if there is Zbb. */
    public Term loadBigEndian(int bits, int offset) {
        if (asm.has(Extension.ZBB)) {
            return load(bits == Long.SIZE ? MemoryOp.LD : MemoryOp.LW, offset).apply(UnaryOp.REV8).shiftRight(Long.SIZE - bits);
        }
        Term word = load(MemoryOp.LBU, offset);
        for (int i = 1; i < bits / Byte.SIZE; i++) {
            word = word.shiftLeft(Byte.SIZE).or(load(MemoryOp.LBU, offset + i));
        }
        return word;
    }

    private Term load(MemoryOp op, int offset, Step.Place place) {
        return formula.append(new Step(Step.Unit.LOAD, false, place, it -> asm.emit(op, it.register(), it.operand(0).register(), offset), step));
    }

    private static VectorAccess lanes(Term stride) {
        return stride == null ? VectorAccess.unit(Sew.E32) : VectorAccess.strided(Sew.E32, stride.step.register());
    }

    private Term compute(Consumer<Step> emitter, Step... operands) {
        return formula.append(new Step(Step.Unit.ARITHMETIC, step.isVector, null, emitter, operands));
    }
}
