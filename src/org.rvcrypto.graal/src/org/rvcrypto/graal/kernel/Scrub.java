// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import java.util.List;
import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/** Clears registers, so that no key outlives its kernel in a signal's frame, a crash report or a later function's spill slot. */
public final class Scrub {
    /** The body of a kernel whose short calls touch no vector. It calls {@link #vectors} itself, after the others. */
    public interface OfOwnVectors extends Consumer<RISCV64MacroAssembler> {
    }

    private Scrub() {
    }

    public static void integers(RISCV64MacroAssembler asm, List<Register> registers) {
        registers.forEach(register -> asm.li(register, 0));
    }

    /** All of them. It writes t0, and resets vstart. */
    public static void vectors(RISCV64MacroAssembler asm) {
        asm.vsetvli(Abi.T0, Abi.ZERO, VectorType.of(Sew.E64, Lmul.M8));
        for (int first = 0; first < 32; first += 8) {
            asm.vmv(VectorRegister.V0.plus(first), 0);
        }
    }
}
