// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.family.bignum.Limbs.*;

import java.util.List;
import java.util.function.BinaryOperator;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Montgomery products: the whole product first, then a multiple of the modulus for each low limb, then a masked subtraction.
 * Extensions: none. Contracts: {@code BigNumbers.MONTGOMERY_MULTIPLY} and {@code MONTGOMERY_SQUARE}. Clobbers: all usable registers.
 */
public final class Montgomery {
    private static final Register FIRST = A0;
    private static final Register SECOND = A1;
    private static final Register MODULUS = A2;
    private static final Register INTS = A3;
    private static final Register INVERSE = A4;
    private static final Register RESULT = A5;
    private static final Register BYTES = A6;
    private static final Register CURSOR = A7;
    /** The bit above the product. */
    private static final Register OVERFLOW = S8;
    private static final Register PRODUCT = S9;
    private static final Register FRAME_END = S10;

    private final RISCV64MacroAssembler asm;
    private final Limbs limbs;

    private Montgomery(RISCV64MacroAssembler asm) {
        this.asm = asm;
        limbs = new Limbs(asm);
    }

    public static Kernel multiply() {
        return new Kernel("mul", Timing.CONSTANT, asm -> new Montgomery(asm).emit(false));
    }

    public static Kernel square() {
        return new Kernel("mul", Timing.CONSTANT, asm -> new Montgomery(asm).emit(true));
    }

    /** The frame holds the factors and then the product. The modulus later takes the first factor's place. */
    private void emit(boolean squaring) {
        if (squaring) {
            for (int i = ARGUMENTS.indexOf(RESULT); i > ARGUMENTS.indexOf(SECOND); i--) {
                asm.mv(ARGUMENTS.get(i), ARGUMENTS.get(i - 1));
            }
        }
        asm.emit(SLLI, BYTES, INTS, 2);
        asm.emit(SLLI, PRODUCT, BYTES, squaring ? 0 : 1);
        asm.emit(SLLI, CURSOR, BYTES, 1);
        asm.emit(ADD, T1, PRODUCT, CURSOR);
        limbs.enter(T1, FRAME_END);
        asm.emit(ADD, PRODUCT, PRODUCT, SP);
        asm.emit(ADD, CURSOR, CURSOR, PRODUCT);
        limbs.clear(PRODUCT, CURSOR);
        limbs.unpack(SP, FIRST, INTS);
        if (squaring) {
            limbs.square(SP, PRODUCT, CURSOR);
        } else {
            asm.emit(ADD, CURSOR, SP, BYTES);
            limbs.unpack(CURSOR, SECOND, INTS);
            limbs.multiply(SP, CURSOR, PRODUCT);
        }
        limbs.unpack(SP, MODULUS, INTS);
        reduce();
        subtractModulus();
        limbs.pack(RESULT, PRODUCT, INTS);
        limbs.leave(FRAME_END);
    }

    /** Makes the low half zero, and leaves {@link #PRODUCT} at the high half. */
    private void reduce() {
        asm.emit(ADD, SOURCE_END, SP, BYTES);
        asm.mv(CURSOR, PRODUCT);
        asm.emit(ADD, PRODUCT, PRODUCT, BYTES);
        asm.li(OVERFLOW, 0);
        Label row = asm.here();
        asm.emit(LD, FACTOR, CURSOR, 0);
        asm.mv(SOURCE, SP);
        asm.mv(TARGET, CURSOR);
        asm.emit(MUL, FACTOR, FACTOR, INVERSE);
        limbs.addMultiple();
        Formula formula = limbs.formula();
        Term target = formula.read(TARGET);
        Term overflow = formula.take(OVERFLOW);
        Term top = target.load(LD, 0).plus(overflow);
        Pair sum = new Pair(top, top.isBelow(overflow)).plus(formula.take(CARRY));
        target.store(SD, 0, sum.low());
        formula.set(List.of(OVERFLOW, CURSOR), List.of(sum.high(), formula.take(CURSOR).plus(LIMB)));
        formula.emit();
        asm.branch(BNE, CURSOR, PRODUCT, row);
    }

    /** The difference takes the modulus's place, and is chosen unless it is negative. */
    private void subtractModulus() {
        asm.li(CARRY, 0);
        overBothNumbers(SOURCE, (product, modulus) -> {
            Term borrow = product.formula().take(CARRY);
            Term difference = product.minus(modulus);
            product.formula().set(CARRY, product.isBelow(modulus).or(difference.isBelow(borrow)));
            return difference.minus(borrow);
        });
        Register isNegative = CARRY;
        asm.emit(SUB, isNegative, OVERFLOW, CARRY);
        asm.emit(SRAI, isNegative, isNegative, Long.SIZE - 1);
        overBothNumbers(TARGET, (product, difference) -> product.formula().read(isNegative).choose(product, difference));
    }

    /** Combines each limb of the product with the one at the frame's start, into the place of the first (TARGET) or of the second (SOURCE). */
    private void overBothNumbers(Register into, BinaryOperator<Term> combine) {
        asm.mv(SOURCE, SP);
        asm.mv(TARGET, PRODUCT);
        Label loop = asm.here();
        Formula formula = limbs.formula();
        formula.take(into).store(SD, 0, combine.apply(formula.take(TARGET).load(LD, 0), formula.take(SOURCE).load(LD, 0)));
        List.of(SOURCE, TARGET).forEach(pointer -> formula.set(pointer, formula.take(pointer).plus(LIMB)));
        formula.emit();
        asm.branch(BNE, SOURCE, SOURCE_END, loop);
    }
}
