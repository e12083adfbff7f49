// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.List;
import jdk.vm.ci.code.Register;

/** One instruction of a {@link Formula}, and the value that it makes. */
public final class Term {
    /** What an instruction occupies, and the cycles until its result may be read, on an in-order core such as the U74. */
    enum Unit {
        INPUT(0), ARITHMETIC(1), MULTIPLIER(3), CONSTANT_LOAD(3), LOAD(3), STORE(1);

        final int latency;

        Unit(int latency) {
            this.latency = latency;
        }

        boolean usesMemory() {
            return this == CONSTANT_LOAD || this == LOAD || this == STORE;
        }
    }

    interface Emitter {
        void emit(Register result, List<Register> operands);
    }

    final Unit unit;
    final List<Term> operands;
    final Emitter emitter;
    /** Null until it is allocated, and for a store. */
    Register register;

    Term(Unit unit, List<Term> operands, Emitter emitter) {
        this.unit = unit;
        this.operands = operands;
        this.emitter = emitter;
    }

    boolean hasResult() {
        return unit != Unit.STORE;
    }
}
