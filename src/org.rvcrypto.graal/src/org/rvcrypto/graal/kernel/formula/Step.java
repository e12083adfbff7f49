// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.VectorRegister;

/** One instruction of a {@link Formula}, or one of its inputs. */
final class Step {
    /**
     * What an instruction occupies, and the cycles until its result may be read, on the X60, which is slower in this than the U74.
     */
    enum Unit {
        INPUT(0), ARITHMETIC(1), CARRYLESS(2), MULTIPLIER(6), LOAD(4), STORE(1);

        final int latency;

        Unit(int latency) {
            this.latency = latency;
        }
    }

    /** Memory that may change. The stack is apart from whatever another base reaches. */
    record Place(Step base, int offset, int bytes) {
        boolean mayOverlap(Place other) {
            return base == other.base ? offset < other.offset + other.bytes && other.offset < offset + bytes
                    : !Abi.SP.equals(base.home) && !Abi.SP.equals(other.base.home);
        }
    }

    final Unit unit;
    final boolean isVector;
    final List<Step> operands;
    /** Null unless it touches such memory. */
    final Place place;
    /** Takes this step, once it and its operands have their homes. */
    final Consumer<Step> emitter;
    /** A Register or a VectorRegister. It is null until it is allocated, and for a store. */
    Object home;

    Step(Unit unit, boolean isVector, Place place, Consumer<Step> emitter, Step... operands) {
        this.unit = unit;
        this.isVector = isVector;
        this.place = place;
        this.emitter = emitter;
        this.operands = Arrays.asList(operands);
    }

    boolean hasResult() {
        return unit != Unit.STORE;
    }

    Register register() {
        return (Register) home;
    }

    VectorRegister vector() {
        return (VectorRegister) home;
    }

    Step operand(int index) {
        return operands.get(index);
    }
}
