// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** The work of a lattice kernel, as its control sees it. A place is an offset in it, and all that is large lies there. */
final class Workspace {
    final Frame frame;
    final RISCV64MacroAssembler asm;
    /** The word of the frame that has the operation. */
    final int operation;

    private final int start;
    private int free;
    private int end;

    /** With the work's address in a0. */
    Workspace(Frame frame) {
        this.frame = frame;
        asm = frame.asm;
        start = frame.word();
        operation = frame.word();
        asm.emit(SD, A0, SP, start);
        asm.emit(LD, A0, A0, 0);
        asm.emit(SD, A0, SP, operation);
    }

    /** From here on, {@link #reserve} hands this range out. */
    void allot(int from, int to) {
        free = from;
        end = to;
    }

    int reserve(int bytes) {
        free += bytes;
        if (free > end) {
            throw new AssemblerException("the work lacks " + (free - end) + " bytes");
        }
        return free - bytes;
    }

    /** Puts their addresses into a0 and the next. It leaves that of the work in a7. */
    void point(int... places) {
        asm.emit(LD, A7, SP, start);
        for (int i = 0; i < places.length; i++) {
            asm.add(ARGUMENTS.get(i), A7, places[i]);
        }
    }

    /** Calls the subroutine with this key on the places. The first call gives its code, which is written later and leaves t0 alone. */
    void call(Object key, Runnable body, int... places) {
        point(places);
        frame.callLoop(key, body);
    }

    /** Straight-line code on the places. */
    void formula(BiConsumer<Formula, List<Term>> body, int... places) {
        point(places);
        frame.formula(memory -> body.accept(memory.formula, memory.formula.take(ARGUMENTS.subList(0, places.length))));
    }

    void copy(int to, int from, int bytes) {
        formula((_, at) -> IntStream.range(0, bytes / Long.BYTES).forEach(i -> at.getFirst().store(SD, i * Long.BYTES,
                at.getLast().lookUp(LD, i * Long.BYTES))), to, from);
    }

    /** Leaves zero in a0 if they are the same, and otherwise all ones. */
    void compare(int one, int other, int bytes) {
        point(one, other, one + bytes);
        frame.callLoop("compare", () -> {
            asm.li(A3, 0);
            Label again = asm.here();
            Formula formula = new Formula(asm, List.of(A4, A5, A6, A7));
            Term left = formula.take(A0);
            Term right = formula.take(A1);
            formula.set(A3, IntStream.range(0, 2).mapToObj(i -> left.load(LD, i * Long.BYTES).xor(right.load(LD, i * Long.BYTES)))
                    .reduce(formula.take(A3), Term::or));
            formula.set(List.of(A0, A1), List.of(left.plus(2 * Long.BYTES), right.plus(2 * Long.BYTES)));
            formula.emit();
            asm.branch(BNE, A0, A2, again);
            asm.emit(SLTIU, A0, A3, 1);
            asm.emit(ADDI, A0, A0, -1);
        });
    }

    /** A multiple of 16 bytes. */
    void clear(int from, int to) {
        int unrolled = (to - from) % 128 == 0 ? 16 : 2;
        call(List.of("clear", unrolled), () -> {
            Label again = asm.here();
            IntStream.range(0, unrolled).forEach(i -> asm.emit(SD, ZERO, A0, i * Long.BYTES));
            asm.add(A0, A0, unrolled * Long.BYTES);
            asm.branch(BNE, A0, A1, again);
        }, from, to);
    }
}
