// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/** Word products by Zbkc or Zvbc. */
final class CarrylessMultiplier extends FieldMultiplier {
    private final RISCV64MacroAssembler asm;
    private final Register modulus;
    private final Register keySum;
    private List<Register> halves;

    CarrylessMultiplier(RISCV64MacroAssembler asm, Register modulus, Register keySum) {
        this.asm = asm;
        this.modulus = modulus;
        this.keySum = keySum;
    }

    static Pair product(Term word, Term factor) {
        return new Pair(word.apply(RegisterOp.CLMUL, factor), word.apply(RegisterOp.CLMULH, factor));
    }

    @Override
    void start() {
        asm.li(modulus, MODULUS);
    }

    @Override
    void setKey(Register keyHigh, Register keyLow) {
        asm.emit(RegisterOp.XOR, keySum, keyHigh, keyLow);
        halves = List.of(keyLow, keyHigh, keySum);
    }

    @Override
    Pair product(Term word, Half half) {
        return product(word, word.formula().read(halves.get(half.ordinal())));
    }

    @Override
    Pair timesModulus(Term word) {
        return product(word, word.formula().read(modulus));
    }
}
