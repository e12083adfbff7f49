// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.VectorType;

/** Stores one value in every element. Contracts: {@code FILL_*}. Clobbers: a0-a2, t0-t1, v8-v15. */
final class Fill {
    private static final int BLOCK = 64;

    private static final Register OUT = A0;
    private static final Register LENGTH = A1;
    private static final Register END = A1;
    private static final Register VALUE = A2;

    private Fill() {
    }

    static void vector(RISCV64MacroAssembler asm, Element element) {
        // Longs are mostly those of a large new array.
        VectorType type = VectorType.of(element.sew, element == Element.LONG ? Lmul.M8 : Lmul.M4);
        Label last = new Label();
        asm.vsetvli(T0, ZERO, type);
        asm.vmv(V8, VALUE);
        asm.branch(BGEU, T0, LENGTH, last);
        asm.emit(SLLI, T1, T0, element.log2Bytes);
        Label whole = asm.here();
        asm.vse(element.sew, V8, OUT);
        asm.emit(SUB, LENGTH, LENGTH, T0);
        asm.emit(ADD, OUT, OUT, T1);
        asm.branch(BLTU, T0, LENGTH, whole);
        asm.bind(last);
        asm.vsetvli(ZERO, LENGTH, type);
        asm.vse(element.sew, V8, OUT);
    }

    static void scalar(RISCV64MacroAssembler asm, Element element) {
        Label words = new Label();
        Label done = new Label();
        if (element == Element.LONG) {
            element.address(asm, END, OUT, LENGTH, LENGTH);
        } else {
            Label aWordOrMore = new Label();
            asm.emit(SLTIU, T0, LENGTH, Long.BYTES / element.bytes);
            element.address(asm, END, OUT, LENGTH, LENGTH);
            asm.branch(BEQ, T0, ZERO, aWordOrMore);
            storeEach(asm, element, done);
            asm.jmp(done);
            asm.bind(aWordOrMore);
            asm.zeroExtend(VALUE, VALUE, element.bits);
            WordBytes.loadConstant(asm, T0, element.repeated(1));
            asm.emit(MUL, VALUE, VALUE, T0);
            alignBothEnds(asm, element);
        }
        asm.emit(ADDI, T1, END, -BLOCK);
        asm.branch(BLTU, T1, OUT, words);
        Label block = asm.here();
        for (int offset = 0; offset < BLOCK; offset += Long.BYTES) {
            asm.emit(SD, VALUE, OUT, offset);
        }
        asm.emit(ADDI, OUT, OUT, BLOCK);
        asm.branch(BGEU, T1, OUT, block);
        asm.bind(words);
        storeEach(asm, Element.LONG, done);
        asm.bind(done);
    }

    /** The range holds a word or more, so its ends cannot cross. */
    private static void alignBothEnds(RISCV64MacroAssembler asm, Element element) {
        for (Element piece : List.of(Element.BYTE, Element.SHORT, Element.INT).subList(element.log2Bytes, 3)) {
            Label startAligned = new Label();
            Label endAligned = new Label();
            asm.emit(ANDI, T0, OUT, piece.bytes);
            asm.emit(ANDI, T1, END, piece.bytes);
            asm.branch(BEQ, T0, ZERO, startAligned);
            asm.emit(piece.store, VALUE, OUT, 0);
            asm.emit(ADDI, OUT, OUT, piece.bytes);
            asm.bind(startAligned);
            asm.branch(BEQ, T1, ZERO, endAligned);
            asm.emit(piece.store, VALUE, END, -piece.bytes);
            asm.emit(ADDI, END, END, -piece.bytes);
            asm.bind(endAligned);
        }
    }

    private static void storeEach(RISCV64MacroAssembler asm, Element element, Label ifEmpty) {
        asm.branch(BEQ, OUT, END, ifEmpty);
        Label next = asm.here();
        asm.emit(element.store, VALUE, OUT, 0);
        asm.emit(ADDI, OUT, OUT, element.bytes);
        asm.branch(BNE, OUT, END, next);
    }
}
