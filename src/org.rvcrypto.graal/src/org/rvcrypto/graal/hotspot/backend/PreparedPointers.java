// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.lir.RISCV64RegisterConfig.HEAP_BASE;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.loader.Layout;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** As {@link CompressedPointers}, for prepared code: the shifts and the base of the classes are not yet known. Roots compress nothing. */
final class PreparedPointers {
    private PreparedPointers() {
    }

    static void uncompressObject(RuntimeSequences runtime, Register result, Register narrow, boolean nonNull) {
        RISCV64MacroAssembler asm = runtime.asm();
        runtime.numbers().compute(SLLI, result, narrow, VmValue.OBJECT_SHIFT, 0);
        if (runtime.compilingFor().prepared().references() == Layout.References.HEAP_BASED) {
            Label isNull = new Label();
            if (!nonNull) {
                asm.branch(BranchOp.BEQ, result, ZERO, isNull);
            }
            asm.emit(RegisterOp.ADD, result, result, HEAP_BASE);
            asm.bind(isNull);
        }
    }

    /** The class is not null, and comes zero-extended. Takes a scratch register. */
    static void uncompressClass(RuntimeSequences runtime, Register result, Register narrow) {
        try (RISCV64MacroAssembler.Scratch base = runtime.asm().scratch()) {
            runtime.numbers().loadAddress(base.register(), VmValue.CLASS_BASE);
            runtime.numbers().compute(SLLI, result, narrow, VmValue.CLASS_SHIFT, 0);
            runtime.asm().emit(RegisterOp.ADD, result, result, base.register());
        }
    }
}
