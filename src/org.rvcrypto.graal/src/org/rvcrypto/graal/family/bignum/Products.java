// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * BigInteger's schoolbook products.
 * Extensions: none. Contracts: {@code BigNumbers.MULTIPLY}, {@code SQUARE} and {@code MULTIPLY_ADD}. Clobbers: all usable registers at most.
 */
public final class Products {
    private static final Register FRAME_END = S10;
    private static final Register PRODUCT = S9;
    private static final Register SECOND = S8;

    private Products() {
    }

    public static Kernel multiply() {
        return new Kernel("mul", Timing.CONSTANT, asm -> {
            Limbs limbs = new Limbs(asm);
            limbs.bytesFor(SECOND, A1);
            limbs.bytesFor(PRODUCT, A3);
            asm.emit(ADD, PRODUCT, PRODUCT, SECOND);
            asm.emit(SLLI, A5, PRODUCT, 1);
            // An odd number of limbs is cleared as one more.
            asm.emit(ADDI, A5, A5, Limbs.LIMB);
            limbs.enter(A5, FRAME_END);
            asm.emit(ADD, SECOND, SECOND, SP);
            asm.emit(ADD, PRODUCT, PRODUCT, SP);
            limbs.unpack(SP, A0, A1);
            limbs.unpack(SECOND, A2, A3);
            asm.emit(ADDI, A5, FRAME_END, -Limbs.LIMB);
            limbs.clear(PRODUCT, A5);
            limbs.multiply(SP, SECOND, PRODUCT);
            asm.emit(ADD, A1, A1, A3);
            limbs.pack(A4, PRODUCT, A1);
            limbs.leave(FRAME_END);
        });
    }

    public static Kernel square() {
        return new Kernel("mul", Timing.CONSTANT, asm -> {
            Limbs limbs = new Limbs(asm);
            limbs.bytesFor(PRODUCT, A1);
            asm.emit(SLLI, A4, PRODUCT, 1);
            asm.emit(ADD, A5, A4, PRODUCT);
            limbs.enter(A5, FRAME_END);
            asm.emit(ADD, PRODUCT, PRODUCT, SP);
            limbs.unpack(SP, A0, A1);
            asm.emit(ADD, A4, A4, PRODUCT);
            limbs.clear(PRODUCT, A4);
            limbs.square(SP, PRODUCT, A0);
            asm.emit(SLLI, A1, A1, 1);
            limbs.pack(A2, PRODUCT, A1);
            limbs.leave(FRAME_END);
        });
    }

    /** A product of two ints plus two more fits a register, so this one needs no limbs. */
    public static Kernel multiplyAdd() {
        return new Kernel("mul", Timing.CONSTANT, asm -> {
            Label pairs = new Label();
            Label done = new Label();
            asm.zeroExtend(A3, A3, Integer.SIZE);
            asm.emit(SLLI, T0, A2, 2);
            asm.emit(ADD, A4, A0, T0);
            asm.emit(ADD, A5, A1, T0);
            asm.li(A0, 0);
            asm.emit(ANDI, T0, A2, 1);
            asm.branch(BEQ, T0, ZERO, pairs);
            addIntProducts(asm, 1);
            asm.bind(pairs);
            asm.branch(BEQ, A5, A1, done);
            Label loop = asm.here();
            addIntProducts(asm, 2);
            asm.branch(BNE, A5, A1, loop);
            asm.bind(done);
        });
    }

    /** Goes down from a4 in the sum and a5 in the multiplicand, with the carry in a0. */
    private static void addIntProducts(RISCV64MacroAssembler asm, int count) {
        Formula formula = new Formula(asm, List.of(T0, T1, T2));
        Term sum = formula.take(A4).plus(-count * Integer.BYTES);
        Term multiplicand = formula.take(A5).plus(-count * Integer.BYTES);
        Term carry = formula.take(A0);
        for (int at = (count - 1) * Integer.BYTES; at >= 0; at -= Integer.BYTES) {
            Term whole = multiplicand.lookUp(LWU, at).times(formula.read(A3)).plus(sum.load(LWU, at)).plus(carry);
            sum.store(SW, at, whole);
            carry = whole.shiftRight(Integer.SIZE);
        }
        formula.set(List.of(A4, A5, A0), List.of(sum, multiplicand, carry));
        formula.emit();
    }
}
