// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.MemoryOp.LWU;
import static org.rvcrypto.graal.asm.MemoryOp.SW;
import static org.rvcrypto.graal.asm.VectorRegister.V1;
import static org.rvcrypto.graal.asm.VectorRegister.V2;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.asm.VectorUnaryOp;
import org.rvcrypto.graal.family.aes.common.SboxCircuit;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** What {@link KeyExpansion} needs of a tier. Words are the JDK's big-endian columns. A step may write any register but those that it is given. */
interface KeySteps {
    default void prepare() {
    }

    /** SubWord, on the low 32 bits. The others may hold anything, before and after. */
    void substitute(Register word, Register kept);

    /** InvMixColumns, from the round key at one address to another. */
    void unmix(Register source, Register target, Register kept);

    /** For the tiers that take two columns at once, the first in the upper half. */
    private static void unmixPairs(RISCV64MacroAssembler asm, List<Register> addresses, UnaryOperator<Term> unmix) {
        Formula formula = new Formula(asm);
        List<Term> at = addresses.stream().map(formula::read).toList();
        List<Term> pairs = Stream.of(0, 8).map(offset -> unmix.apply(at.get(0).load(LWU, offset).shiftAndAdd(32, at.get(0).load(LWU, offset + 4))))
                .toList();
        for (int column = 0; column < 4; column++) {
            at.get(1).store(SW, 4 * column, pairs.get(column / 2).shiftRight(column % 2 == 0 ? 32 : 0));
        }
        formula.emit();
    }

    record Bitsliced(RISCV64MacroAssembler asm) implements KeySteps {
        /** Shifted copies of the word serve as planes: only the lowest bit of each byte counts. */
        @Override
        public void substitute(Register word, Register kept) {
            Formula formula = new Formula(asm);
            formula.read(kept);
            List<Term> planes = SboxCircuit.apply(true, IntStream.range(0, 8).mapToObj(formula.take(word)::shiftRight).toList());
            Term sum = planes.reversed().stream().map(plane -> plane.and(ByteLanes.EVERY_BYTE)).reduce((upper, bit) -> upper.shiftAndAdd(1, bit))
                    .orElseThrow();
            formula.set(word, sum.xor(formula.constant(ByteLanes.AFFINE_CONSTANTS)));
            formula.emit();
        }

        /** By the formula of {@link Slicing}. */
        @Override
        public void unmix(Register source, Register target, Register kept) {
            unmixPairs(asm, List.of(source, target, kept), a -> {
                Term c = a.xor(ByteLanes.rotateFields(a, 32, 8));
                Term u = a.xor(ByteLanes.twice(c));
                Term d = c.xor(ByteLanes.fourTimes(u));
                return u.xor(d).xor(ByteLanes.rotateFields(d, 32, 16));
            });
        }
    }

    record Zknd(RISCV64MacroAssembler asm) implements KeySteps {
        /** With this round number, aes64ks1i neither rotates nor adds a constant. */
        private static final int PLAIN_SUBSTITUTION = 10;

        @Override
        public void substitute(Register word, Register kept) {
            asm.emit(ImmediateOp.SLLI, word, word, 32);
            asm.emit(ImmediateOp.AES64KS1I, word, word, PLAIN_SUBSTITUTION);
        }

        @Override
        public void unmix(Register source, Register target, Register kept) {
            unmixPairs(asm, List.of(source, target, kept), pair -> pair.apply(UnaryOp.REV8).apply(UnaryOp.AES64IM).apply(UnaryOp.REV8));
        }
    }

    /** A last round under the zero key in v2 is SubBytes and ShiftRows. */
    record Zvkned(RISCV64MacroAssembler asm) implements KeySteps {
        @Override
        public void prepare() {
            asm.vsetivli(Abi.ZERO, 4, VectorType.of(Sew.E32, Lmul.M1));
            asm.vmv(V2, 0);
        }

        /** ShiftRows does nothing to four equal columns. */
        @Override
        public void substitute(Register word, Register kept) {
            asm.vmv(V1, word);
            asm.emit(VectorUnaryOp.VAESEF_VV, V1, V2);
            asm.vmvFromFirst(word, V1);
        }

        /** A middle round of decryption undoes that last round, and goes on with InvMixColumns. */
        @Override
        public void unmix(Register source, Register target, Register kept) {
            asm.vle(Sew.E32, V1, source);
            asm.emit(VectorUnaryOp.VREV8_V, V1, V1);
            asm.emit(VectorUnaryOp.VAESEF_VV, V1, V2);
            asm.emit(VectorUnaryOp.VAESDM_VV, V1, V2);
            asm.emit(VectorUnaryOp.VREV8_V, V1, V1);
            asm.vse(Sew.E32, V1, target);
        }
    }
}
