// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorUnaryOp;

/**
 * Finds the first difference of two ranges, a strip at a time.
 * Extensions: V. Contracts: {@code EQUALS}, {@code MISMATCH} and {@code COMPARE_*}. Clobbers: a0-a3 at most, t0-t2, v0-v15.
 */
final class CompareVector {
    private static final Register A = A0;
    private static final Register B = A1;
    private static final Register LENGTH = A2;
    private static final Register TAKEN = T0;
    /** The index in the strip, or -1. */
    private static final Register FIRST = T1;

    private CompareVector() {
    }

    static void equal(RISCV64MacroAssembler asm) {
        Label done = new Label();
        scan(asm, Element.BYTE, Element.BYTE, done);
        asm.bind(done);
        asm.emit(SLTI, A0, FIRST, 0);
    }

    /** It compares bytes, since wider elements may be misaligned. */
    static void mismatch(RISCV64MacroAssembler asm) {
        Register scale = A3;
        Register start = T2;
        Label differs = new Label();
        asm.emit(SLL, LENGTH, LENGTH, scale);
        asm.mv(start, A);
        scan(asm, Element.BYTE, Element.BYTE, differs);
        asm.mv(start, A);
        asm.bind(differs);
        asm.emit(SUB, A0, A, start);
        asm.emit(ADD, A0, A0, FIRST);
        asm.emit(SRA, A0, A0, scale);
    }

    static void order(RISCV64MacroAssembler asm, Element ofA, Element ofB) {
        Register surplus = T2;
        Label differs = new Label();
        Label done = new Label();
        ofA.count(asm, LENGTH, LENGTH);
        ofB.count(asm, A3, A3);
        asm.emit(SUB, surplus, LENGTH, A3);
        asm.limit(LENGTH, A3);
        scan(asm, ofA, ofB, differs);
        asm.mv(A0, surplus);
        asm.jmp(done);
        asm.bind(differs);
        ofA.address(asm, A, A, FIRST, T0);
        ofB.address(asm, B, B, FIRST, T0);
        asm.emit(ofA.load, A, A, 0);
        asm.emit(ofB.load, B, B, 0);
        asm.emit(SUB, A0, A, B);
        asm.bind(done);
    }

    /** Branches with A and B at the strip that differs, or falls through. The first range may have the narrower elements. */
    private static void scan(RISCV64MacroAssembler asm, Element ofA, Element ofB, Label differs) {
        Label strip = asm.here();
        asm.vsetvli(TAKEN, LENGTH, ofB.strip());
        asm.vle(ofA.sew, ofA == ofB ? V4 : V12, A);
        asm.vle(ofB.sew, V8, B);
        if (ofA != ofB) {
            asm.emit(VectorUnaryOp.VZEXT_VF2, V4, V12);
        }
        asm.emit(VectorOp.VMSNE, V0, V4, V8);
        asm.vfirst(FIRST, V0, Masking.UNMASKED);
        asm.branch(BGE, FIRST, ZERO, differs);
        asm.emit(SUB, LENGTH, LENGTH, TAKEN);
        if (ofA == ofB) {
            ofB.address(asm, B, B, TAKEN, TAKEN);
            asm.emit(ADD, A, A, TAKEN);
        } else {
            asm.emit(ADD, A, A, TAKEN);
            ofB.address(asm, B, B, TAKEN, TAKEN);
        }
        asm.branch(BNE, LENGTH, ZERO, strip);
    }
}
