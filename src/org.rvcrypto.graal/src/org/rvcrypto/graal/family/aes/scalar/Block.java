// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.List;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Registers;

/** Sixteen bytes in two registers, each as a little-endian load would leave it. */
record Block(Register low, Register high) {
    static Block from(Registers registers) {
        return new Block(registers.take(), registers.take());
    }

    static List<Block> from(Registers registers, int count) {
        return Stream.generate(() -> from(registers)).limit(count).toList();
    }

    Pair in(Formula formula) {
        return Pair.take(formula, low, high);
    }

    void set(Pair value) {
        value.putInto(low, high);
    }
}
