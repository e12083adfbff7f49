// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.stream.IntStream;
import org.rvcrypto.graal.family.curve.runtime.Work;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Term;

/** The operation and the numbers of a kernel's {@link Work}, copied into its frame. Each number has a zero word on both sides. */
final class Numbers {
    /** The word of the frame that has the operation. */
    final int operation;
    private final Frame frame;
    private final int words;
    private final int work;
    private final int first;

    /** With the work's address in a0. */
    Numbers(Frame frame, int words) {
        this.frame = frame;
        this.words = words;
        operation = frame.word();
        work = frame.word();
        first = frame.reserve((Work.NUMBERS * (words + 1) + 1) * Long.BYTES) + Long.BYTES;
        frame.formula(memory -> {
            Term address = memory.formula.take(A0);
            Term zero = memory.formula.number(0);
            memory.store(work, address);
            memory.store(operation, address.lookUp(LD, 0));
            memory.store(first - Long.BYTES, zero);
            for (int number = 0; number < Work.NUMBERS; number++) {
                for (int i = 0; i <= words; i++) {
                    memory.store(at(number) + i * Long.BYTES, i == words ? zero : address.lookUp(LD, (Work.at(number) + i) * Long.BYTES));
                }
            }
        });
    }

    int at(int number) {
        return first + number * (words + 1) * Long.BYTES;
    }

    /** Gives the first two back, and wipes the others. The kernel refuses the call if any of these words of the frame is all ones. */
    void finish(int... refusals) {
        frame.formula(memory -> {
            Term address = memory.load(work);
            Term zero = memory.formula.number(0);
            for (int number = 0; number < Work.NUMBERS; number++) {
                for (int i = 0; i < words; i++) {
                    address.store(SD, (Work.at(number) + i) * Long.BYTES, number < Work.RESULTS ? memory.load(at(number) + i * Long.BYTES) : zero);
                }
            }
            memory.formula.set(A0, IntStream.of(refusals).mapToObj(memory::load).reduce(Term::or).orElseThrow());
        });
    }

    /** Of any place in the frame. */
    void clear(int offset, int longs) {
        frame.formula(memory -> {
            Term zero = memory.formula.number(0);
            IntStream.range(0, longs).forEach(i -> memory.store(offset + i * Long.BYTES, zero));
        });
    }
}
