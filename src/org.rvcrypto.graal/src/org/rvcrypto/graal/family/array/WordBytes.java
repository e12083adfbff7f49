// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Steps on the eight bytes of a register, which the scalar kernels share. */
final class WordBytes {
    private WordBytes() {
    }

    /** Two instructions, where building a repeated pattern takes six or more. */
    static void loadConstant(RISCV64MacroAssembler asm, Register rd, long value) {
        asm.load(MemoryOp.LD, rd, asm.constant(value));
    }

    /** Clears as many low bits as the low six bits of {@code count} say. */
    static void clearLow(RISCV64MacroAssembler asm, Register word, Register count) {
        asm.emit(SRL, word, word, count);
        asm.emit(SLL, word, word, count);
    }

    /** Replaces a word that is not zero by the index of its lowest byte that is not zero. */
    static void firstNonZero(RISCV64MacroAssembler asm, Register word, Register temporary) {
        if (asm.has(Extension.ZBB)) {
            asm.emit(UnaryOp.CTZ, word, word);
            asm.emit(SRLI, word, word, 3);
            return;
        }
        // Sets the trailing zeros alone. Each byte that they fill gives a one, and the product sums those in its top byte.
        asm.emit(ADDI, temporary, word, -1);
        asm.not(word, word);
        asm.emit(AND, word, word, temporary);
        loadConstant(asm, temporary, Element.BYTE.repeated(1));
        asm.emit(SRLI, word, word, 7);
        asm.emit(AND, word, word, temporary);
        asm.emit(MUL, word, word, temporary);
        asm.emit(SRLI, word, word, 56);
    }
}
