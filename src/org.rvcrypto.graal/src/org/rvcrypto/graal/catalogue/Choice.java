// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.List;
import java.util.function.Supplier;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;

/**
 * The kernel that serves an intrinsic in this process.
 *
 * @param decision gives the kernel, which may be settled only when it is first needed
 * @param counterAddress where the kernel counts its calls in a long, or 0
 */
public record Choice(Intrinsic intrinsic, Supplier<Kernel> decision, long counterAddress) {
    /** The best kernel of each intrinsic that is enabled and has one. */
    public static List<Choice> forTarget(CpuTarget target, Settings settings) {
        return Catalogue.INTRINSICS.stream().filter(intrinsic -> !settings.disabled().contains(intrinsic.name()))
                .flatMap(intrinsic -> intrinsic.bestFor(target).map(kernel -> new Choice(intrinsic, () -> kernel, 0)).stream()).toList();
    }

    public Choice countingAt(long address) {
        return new Choice(intrinsic, decision, address);
    }

    public Choice decidedBy(Supplier<Kernel> later) {
        return new Choice(intrinsic, later, counterAddress);
    }

    public Kernel kernel() {
        return decision.get();
    }

    public Routine routine() {
        return intrinsic.routine();
    }

    /** The kernel, after the counting if that is on, which writes only the scratch registers t0 and t1. */
    public void emit(RISCV64MacroAssembler asm) {
        if (counterAddress != 0) {
            asm.li(Abi.T0, counterAddress);
            asm.li(Abi.T1, 1);
            asm.emit(AtomicOp.AMOADD, Long.SIZE, AtomicOp.Ordering.RELAXED, Abi.ZERO, Abi.T1, Abi.T0);
        }
        kernel().emit(asm);
    }
}
