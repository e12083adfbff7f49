// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.family.curve.field.Field;
import org.rvcrypto.graal.family.curve.field.FieldCode;
import org.rvcrypto.graal.family.curve.field.Inversion;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.family.curve.runtime.NistCurve;
import org.rvcrypto.graal.family.curve.runtime.Work;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The scalar products of P-256 and P-384, and the arithmetic of ECDSA round them.
 * Extensions: none; better with Zba. Contract: {@code Curves.NIST}. Clobbers: all usable registers, and 6 KiB of stack.
 */
final class NistKernel {
    private final Frame frame;
    private final FieldCode code;
    private final FieldCode scalars;
    private final Weierstrass curve;
    private final Variable first;
    private final Variable second;
    private final Variable key;
    private final Numbers numbers;
    private final Inversion inversion;
    private final int refusal;
    private final int table;
    private final int ofCurve;

    private NistKernel(Frame frame, NistCurve named) {
        this.frame = frame;
        code = new FieldCode(Field.montgomery(named.prime()), frame);
        scalars = code.in(Field.montgomery(named.order()));
        curve = new Weierstrass(code, named);
        first = scalars.variable();
        second = scalars.variable();
        key = scalars.variable();
        inversion = new Inversion(code);
        numbers = new Numbers(frame, code.field.words());
        refusal = frame.word();
        table = frame.reserve(curve.tableBytes());
        ofCurve = named.operation(0);
    }

    static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> {
            Label other = new Label();
            Label done = new Label();
            asm.emit(LD, T1, A0, 0);
            asm.li(T2, NistCurve.P384.operation(0));
            asm.branch(BGE, T1, T2, other);
            Frame.emit(asm, FieldCode.SPILLS, FieldCode.WORDS, frame -> new NistKernel(frame, NistCurve.P256).emit());
            asm.jmp(done);
            asm.bind(other);
            Frame.emit(asm, FieldCode.SPILLS, FieldCode.WORDS, frame -> new NistKernel(frame, NistCurve.P384).emit());
            asm.bind(done);
        }, needs);
    }

    private void emit() {
        numbers.clear(refusal, 1);
        curve.setConstants();
        when(Work.MULTIPLY_BASE, () -> {
            multiplyBase();
            writeSum();
        });
        when(Work.MULTIPLY, () -> {
            readPoint();
            curve.multiplySum(numbers.at(0), table, true);
            writeSum();
        });
        when(Work.DECODE, () -> {
            readPoint();
            numbers.clear(numbers.at(0), code.field.words());
            numbers.clear(numbers.at(1), code.field.words());
        });
        when(Work.SIGN, this::sign);
        when(Work.VERIFY, this::verify);
        numbers.finish(refusal, inversion.doubt);
    }

    private void when(int operation, Runnable body) {
        frame.when(numbers.operation, ofCurve + operation, () -> code.step(() -> scalars.step(body)));
    }

    private void multiplyBase() {
        code.call("base", () -> curve.multiplyBase(numbers.at(0), true));
    }

    private void readPoint() {
        code.call("read", () -> {
            code.read(curve.x, numbers.at(1));
            code.read(curve.y, numbers.at(2));
            code.set(curve.z, curve.one);
            code.testZero(refusal, code.product(code.square(curve.x).minus(curve.one.times(3)), curve.x).plus(curve.b).minus(code.square(curve.y)));
            frame.formula(memory -> memory.store(refusal, memory.load(refusal).not()));
        });
    }

    private void writeSum() {
        code.call("write", () -> {
            inversion.invert(code, curve.z);
            code.write(numbers.at(0), code.product(curve.x, curve.z));
            code.write(numbers.at(1), code.product(curve.y, curve.z));
        });
    }

    /** s = (e + r d) / k, where r is the x of k times the base point. */
    private void sign() {
        invert(numbers.at(0));
        multiplyBase();
        writeSum();
        scalars.write(numbers.at(0), scalars.read(second, numbers.at(0)));
        scalars.testZero(refusal, second);
        Variable withKey = scalars.product(second, scalars.read(key, numbers.at(3)));
        scalars.multiply(first, first, withKey.plus(scalars.read(second, numbers.at(2))));
        scalars.write(numbers.at(1), first);
        scalars.testZero(curve.flag, first);
        frame.formula(memory -> memory.store(refusal, memory.load(refusal).or(memory.load(curve.flag))));
    }

    /** The x of (e G + r Q) / s must be r, or r plus the order. Both are compared with the projective x. Nothing is secret here. */
    private void verify() {
        readPoint();
        invert(numbers.at(0));
        scalars.write(numbers.at(0), scalars.multiply(second, first, scalars.read(second, numbers.at(3))));
        scalars.write(numbers.at(1), scalars.multiply(second, first, scalars.read(second, numbers.at(4))));
        curve.multiplySum(numbers.at(1), table, false);
        curve.keepSum();
        curve.copyEntry(table, true);
        curve.multiplyBase(numbers.at(0), false);
        curve.copyEntry(table, false);
        numbers.clear(curve.windows.sign, 1);
        curve.addEntry(false);

        Variable candidate = curve.addend().getFirst();
        Variable miss = code.product(code.read(candidate, numbers.at(4)), curve.z);
        Variable otherMiss = code.product(code.read(candidate, numbers.at(5)), curve.z);
        code.testZero(curve.flag, code.product(miss.minus(curve.x), otherMiss.minus(curve.x)));
        code.testZero(curve.windows.sign, curve.z);
        numbers.clear(numbers.at(0), code.field.words());
        numbers.clear(numbers.at(1), code.field.words());
        frame.formula(memory -> memory.store(numbers.at(0), memory.load(curve.flag).and(memory.load(curve.windows.sign).not()).and(1)));
    }

    /** Into {@link #first}. */
    private void invert(int number) {
        scalars.read(first, number);
        scalars.call("invert", () -> inversion.invert(scalars, first));
    }
}
