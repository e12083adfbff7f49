// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.math.BigInteger;
import java.util.List;
import org.rvcrypto.graal.family.curve.field.FieldCode;
import org.rvcrypto.graal.family.curve.field.Inversion;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.family.curve.runtime.Work;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * X25519: Montgomery's ladder as in RFC 7748, and for the base point the table of {@link Edwards}, whose y gives u = (1 + y) / (1 - y).
 * Extensions: none; better with Zba. Contract: {@code Curves.X25519}. Clobbers: all usable registers, and 3 KiB of stack.
 */
final class X25519Kernel {
    private static final int SCALAR_BITS = 255;
    private static final int A24 = 121665;

    private final Frame frame;
    private final FieldCode code;
    private final Edwards edwards;
    private final Variable u;
    /** The ladder's two points, each as x and z. */
    private final List<Variable> lower;
    private final List<Variable> upper;
    private final Numbers numbers;
    private final Inversion inversion;

    private X25519Kernel(Frame frame) {
        this.frame = frame;
        code = new FieldCode(Edwards.FIELD, frame);
        u = code.variable();
        lower = code.variables(2, 0, 1);
        upper = code.variables(2, 0, 1);
        edwards = new Edwards(code);
        inversion = new Inversion(code);
        numbers = new Numbers(frame, code.field.words());
    }

    static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> Frame.emit(asm, FieldCode.SPILLS, FieldCode.WORDS, frame -> new X25519Kernel(frame).emit()),
                needs);
    }

    private void emit() {
        frame.when(numbers.operation, Work.MULTIPLY, this::climb);
        frame.when(numbers.operation, Work.MULTIPLY_BASE, () -> {
            edwards.multiplyBase(numbers.at(0), true);
            code.set(lower, List.of(edwards.z.plus(edwards.y), edwards.z.minus(edwards.y)));
        });
        inversion.invert(code, lower.getLast());
        code.write(numbers.at(0), code.multiply(u, lower.getFirst(), lower.getLast()));
        numbers.clear(numbers.at(1), code.field.words());
        numbers.finish(inversion.doubt);
    }

    private void climb() {
        int bit = frame.word();
        int swap = frame.word();
        code.read(u, numbers.at(1));
        code.set(lower.getFirst(), BigInteger.ONE);
        code.set(lower.getLast(), BigInteger.ZERO);
        code.set(upper, List.of(u, lower.getFirst()));
        frame.repeat(SCALAR_BITS, bit, () -> code.step(() -> {
            // The points change places when a bit differs from the one before.
            frame.formula(memory -> memory.store(swap, scalarBit(memory, memory.load(bit)).xor(scalarBit(memory, memory.load(bit).plus(1))).and(1)
                    .negated()));
            code.swapIf(swap, lower, upper);
            step();
        }));
        frame.formula(memory -> memory.store(swap, memory.load(numbers.at(0)).and(1).negated()));
        code.swapIf(swap, lower, upper);
    }

    /** In the lowest bit. */
    private Term scalarBit(Frame.Memory memory, Term index) {
        return index.shiftRight(6).shiftAndAdd(3, memory.formula.read(SP)).plus(memory.formula.number(numbers.at(0))).lookUp(LD, 0).apply(SRL, index);
    }

    private void step() {
        List<Variable> abcd = code.hold(lower.getFirst().plus(lower.getLast()), lower.getFirst().minus(lower.getLast()),
                upper.getFirst().plus(upper.getLast()), upper.getFirst().minus(upper.getLast()));
        Variable aa = code.square(abcd.get(0));
        Variable bb = code.square(abcd.get(1));
        Variable da = code.product(abcd.get(3), abcd.get(0));
        Variable cb = code.product(abcd.get(2), abcd.get(1));
        List<Variable> sums = code.hold(da.plus(cb), da.minus(cb), aa.minus(bb));
        code.multiply(upper.getFirst(), sums.get(0), sums.get(0));
        code.multiply(upper.getLast(), u, code.square(sums.get(1)));
        code.multiply(lower.getFirst(), aa, bb);
        code.multiply(lower.getLast(), sums.get(2), aa.plus(code.scaled(sums.get(2), A24)));
    }
}
