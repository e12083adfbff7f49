// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Word products by Zbkc or Zvbc. */
final class CarrylessMultiplier<R> extends FieldMultiplier<R> {
    private final Register modulus;
    private final Register keySum;
    private List<Register> halves;

    CarrylessMultiplier(RISCV64MacroAssembler asm, Words<R> words, List<R> registers, Register modulus, Register keySum) {
        super(asm, words, registers);
        this.modulus = modulus;
        this.keySum = keySum;
    }

    @Override
    void start() {
        asm.li(modulus, MODULUS);
    }

    @Override
    void setKey(Register keyHigh, Register keyLow) {
        asm.emit(XOR, keySum, keyHigh, keyLow);
        halves = List.of(keyLow, keyHigh, keySum);
    }

    @Override
    void product(R productHigh, R productLow, R source, Half half) {
        multiplyWords(productHigh, productLow, source, halves.get(half.ordinal()));
    }

    @Override
    void addTimesModulus(R sumHigh, R sumLow, R source) {
        multiplyWords(crossHigh, crossLow, source, modulus);
        words.xor(sumLow, sumLow, crossLow);
        words.xor(sumHigh, sumHigh, crossHigh);
    }

    private void multiplyWords(R productHigh, R productLow, R source, Register factor) {
        words.emit(CLMUL, productLow, source, factor);
        words.emit(CLMULH, productHigh, source, factor);
    }
}
