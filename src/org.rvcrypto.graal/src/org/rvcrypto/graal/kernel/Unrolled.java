// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/** A loop over whole batches that branches once for several of them. */
public final class Unrolled {
    private Unrolled() {
    }

    /**
     * The body runs at least once, and until it has moved the cursor beyond the last start. It leaves t1 alone, which holds the bound.
     *
     * @param times a power of two
     */
    public static void loop(RISCV64MacroAssembler asm, int times, Register cursor, Register lastStart, Register batch, Runnable body) {
        Label singles = new Label();
        asm.emit(ImmediateOp.SLLI, Abi.T1, batch, Integer.numberOfTrailingZeros(times));
        asm.emit(RegisterOp.SUB, Abi.T1, lastStart, Abi.T1);
        asm.branch(BranchOp.BLT, Abi.T1, cursor, singles);
        Label several = asm.here();
        IntStream.range(0, times).forEach(_ -> body.run());
        asm.branch(BranchOp.BGE, Abi.T1, cursor, several);
        asm.bind(singles);
        body.run();
        asm.branch(BranchOp.BGE, lastStart, cursor, singles);
    }
}
