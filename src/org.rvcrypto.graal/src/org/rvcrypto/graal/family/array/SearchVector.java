// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorOp;

/**
 * Finds the first element of some sort, a strip at a time.
 * Extensions: V. Contracts: {@code INDEX_OF_*} and {@code COUNT_POSITIVES}. Clobbers: a0-a2 at most, t0-t2, v0-v7.
 */
final class SearchVector {
    private static final Register DATA = A0;
    private static final Register TAKEN = T0;
    /** The index in the strip, or -1. */
    private static final Register FIRST = T1;
    private static final Register NEXT = T2;

    private SearchVector() {
    }

    static void indexOf(RISCV64MacroAssembler asm, Element element) {
        Register left = A1;
        Register to = A2;
        Label found = new Label();
        element.address(asm, NEXT, DATA, A1, NEXT);
        asm.emit(SUB, left, to, A1);
        scan(asm, element, left, () -> asm.emit(VectorOp.VMSEQ, V0, V4, A3), found);
        asm.li(to, 0);
        asm.bind(found);
        asm.emit(SUB, A0, to, left);
        asm.emit(ADD, A0, A0, FIRST);
    }

    static void countPositives(RISCV64MacroAssembler asm) {
        Label found = new Label();
        asm.mv(NEXT, DATA);
        scan(asm, Element.BYTE, A1, () -> asm.emit(VectorOp.VMSLT, V0, V4, ZERO), found);
        asm.li(FIRST, 0);
        asm.bind(found);
        asm.emit(SUB, A0, NEXT, DATA);
        asm.emit(ADD, A0, A0, FIRST);
    }

    /** Branches with NEXT at the strip in which the test marks an element, or falls through with nothing left. */
    private static void scan(RISCV64MacroAssembler asm, Element element, Register left, Runnable test, Label found) {
        Label strip = asm.here();
        asm.vsetvli(TAKEN, left, element.strip());
        asm.vle(element.sew, V4, NEXT);
        test.run();
        asm.vfirst(FIRST, V0, Masking.UNMASKED);
        asm.branch(BGE, FIRST, ZERO, found);
        asm.emit(SUB, left, left, TAKEN);
        element.address(asm, NEXT, NEXT, TAKEN, TAKEN);
        asm.branch(BNE, left, ZERO, strip);
    }
}
