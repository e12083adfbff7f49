// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import java.math.BigInteger;
import java.util.List;
import org.rvcrypto.graal.family.curve.field.FieldCode;
import org.rvcrypto.graal.family.curve.field.Inversion;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.family.curve.runtime.Work;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The point arithmetic of Ed25519.
 * Extensions: none; better with Zba. Contract: {@code Curves.ED25519}. Clobbers: all usable registers, and 4 KiB of stack.
 */
final class Ed25519Kernel {
    private final Frame frame;
    private final FieldCode code;
    private final Edwards curve;
    private final Numbers numbers;
    private final Inversion inversion;
    private final int refusal;

    private Ed25519Kernel(Frame frame) {
        this.frame = frame;
        code = new FieldCode(Edwards.FIELD, frame);
        curve = new Edwards(code);
        inversion = new Inversion(code);
        numbers = new Numbers(frame, code.field.words());
        refusal = frame.word();
    }

    static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> Frame.emit(asm, FieldCode.SPILLS, FieldCode.WORDS, frame -> new Ed25519Kernel(frame).emit()),
                needs);
    }

    private void emit() {
        numbers.clear(refusal, 1);
        frame.when(numbers.operation, Work.MULTIPLY_BASE, () -> {
            curve.multiplyBase(numbers.at(0), true);
            writeSum();
        });
        frame.when(numbers.operation, Work.VERIFY, this::verify);
        frame.when(numbers.operation, Work.DECODE, () -> code.step(this::decode));
        numbers.finish(refusal, inversion.doubt);
    }

    /** Nothing is secret here. */
    private void verify() {
        int table = frame.reserve(curve.tableBytes());
        code.step(() -> code.set(curve.x, code.read(curve.t, numbers.at(2)).times(-1)));
        code.read(curve.y, numbers.at(3));
        code.set(curve.z, BigInteger.ONE);
        code.multiply(curve.t, curve.x, curve.y);
        curve.multiplySum(numbers.at(1), table, false);
        curve.keepSum();
        curve.copyEntry(table, true);
        curve.multiplyBase(numbers.at(0), false);
        curve.copyEntry(table, false);
        numbers.clear(curve.windows.sign, 1);
        curve.addEntry(false);
        writeSum();
    }

    private void writeSum() {
        code.call("write", () -> {
            inversion.invert(code, curve.z);
            code.write(numbers.at(0), code.product(curve.x, curve.z));
            code.write(numbers.at(1), code.product(curve.y, curve.z));
        });
    }

    /** x^2 = u / v, as in RFC 8032. */
    private void decode() {
        Variable u = curve.z;
        Variable v = curve.t;
        Variable x = curve.x;
        code.read(curve.y, numbers.at(1));
        code.step(() -> {
            Variable square = code.square(curve.y);
            Variable one = code.constant(BigInteger.ONE);
            code.set(List.of(u, v), List.of(square.minus(one), code.product(square, code.constant(Edwards.D)).plus(one)));
        });
        Variable lead = code.product(u, code.product(code.square(v), v));
        code.step(() -> code.multiply(x, lead, code.square(code.square(v))));
        code.raise(x, Edwards.P.shiftRight(3));
        code.multiply(x, x, lead);
        Variable found = code.product(v, code.square(x));
        code.testZero(refusal, found.plus(u));
        code.takeIf(refusal, x, code.product(x, code.constant(Edwards.ROOT_OF_MINUS_ONE)));
        code.testZero(refusal, code.product(v, code.square(x)).minus(u));
        frame.formula(memory -> memory.store(refusal, memory.load(refusal).not()));
        code.write(numbers.at(0), x);
        code.write(numbers.at(1), x.times(-1));
    }
}
