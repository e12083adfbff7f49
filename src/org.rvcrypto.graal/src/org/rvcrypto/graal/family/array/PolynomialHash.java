// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import java.math.BigInteger;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * The hash of strings and arrays. Contracts: {@code HASH_*}. Clobbers: a0-a5 at most, t0-t2, v4-v19.
 *
 * <p>Taking n elements multiplies the hash by 31^n, and adds each element times 31 to the number of those behind it.
 */
final class PolynomialHash {
    private static final int BASE = 31;
    private static final int GROUP = 4;
    private static final int MOST_LANES = 64;
    /** A reduction takes as long as several scalar steps. */
    private static final int SHORTEST_STRIP = 4;

    private static final Register DATA = A0;
    private static final Register LENGTH = A1;
    private static final Register END = A1;
    private static final Register HASH = A2;
    /** Behind a table of falling powers that ends with 1. */
    private static final Register POWERS = A3;
    private static final Register WIDTH = A4;
    private static final Register TAKEN = T2;

    private static final VectorRegister NARROW = V4;
    private static final VectorRegister ELEMENTS = V8;
    private static final VectorRegister SUMS = V12;
    private static final VectorRegister WEIGHTS = V16;
    private static final VectorType LANES = VectorType.of(Sew.E32, Lmul.M4);

    private PolynomialHash() {
    }

    /** Two pairs a round: the hash waits for one product a pair, and few registers hold constants. */
    static void scalar(RISCV64MacroAssembler asm, Element element) {
        Register lastGroup = A3;
        Register base = A4;
        Register square = A5;
        Label singles = new Label();
        element.address(asm, END, DATA, LENGTH, LENGTH);
        asm.emit(ADDI, lastGroup, END, -GROUP * element.bytes);
        asm.branch(BLTU, lastGroup, DATA, singles);
        asm.li(base, BASE);
        asm.li(square, power(2));
        Label group = asm.here();
        asm.emit(element.load, T0, DATA, 0);
        asm.emit(element.load, T1, DATA, 2 * element.bytes);
        asm.emit(MULW, HASH, HASH, square);
        asm.emit(element.load, T2, DATA, element.bytes);
        asm.emit(MULW, T0, T0, base);
        asm.emit(MULW, T1, T1, base);
        asm.emit(ADD, T0, T0, T2);
        asm.emit(element.load, T2, DATA, 3 * element.bytes);
        asm.emit(ADD, HASH, HASH, T0);
        asm.emit(MULW, HASH, HASH, square);
        asm.emit(ADD, T1, T1, T2);
        asm.emit(ADDI, DATA, DATA, GROUP * element.bytes);
        asm.emit(ADD, HASH, HASH, T1);
        asm.branch(BGEU, lastGroup, DATA, group);
        asm.bind(singles);
        finish(asm, element);
    }

    static void vector(RISCV64MacroAssembler asm, Element element) {
        Label strips = new Label();
        Label nextStrip = new Label();
        Label singles = new Label();
        asm.emit(SLTIU, T0, LENGTH, SHORTEST_STRIP);
        asm.branch(BNE, T0, ZERO, singles);
        asm.la(POWERS, asm.constant(IntStream.rangeClosed(0, MOST_LANES).map(i -> power(MOST_LANES - i)).toArray()));
        asm.emit(ADDI, POWERS, POWERS, (MOST_LANES + 1) * Integer.BYTES);
        asm.li(T0, MOST_LANES);
        asm.vsetvli(WIDTH, T0, LANES);
        asm.emit(SLLI, T0, WIDTH, 1);
        asm.branch(BLTU, LENGTH, T0, strips);
        absorbRows(asm, element);
        asm.jmp(nextStrip);

        asm.bind(strips);
        asm.limit(WIDTH, LENGTH);
        asm.vsetvli(TAKEN, WIDTH, LANES);
        loadWeights(asm);
        load(asm, element);
        addWeighted(asm, ELEMENTS);
        asm.bind(nextStrip);
        asm.emit(SLTIU, T0, LENGTH, SHORTEST_STRIP);
        asm.branch(BEQ, T0, ZERO, strips);

        asm.bind(singles);
        element.address(asm, END, DATA, LENGTH, LENGTH);
        finish(asm, element);
    }

    /** Each lane hashes every WIDTH-th element, so that all the rows need one reduction. */
    private static void absorbRows(RISCV64MacroAssembler asm, Element element) {
        asm.mv(TAKEN, WIDTH);
        loadWeights(asm);
        asm.vmv(SUMS, 0);
        Label row = asm.here();
        load(asm, element);
        asm.emit(VMADD, SUMS, ELEMENTS, T1);
        asm.branch(BGEU, LENGTH, WIDTH, row);
        addWeighted(asm, SUMS);
    }

    /** For TAKEN elements. t1 gets the factor for what came before them. */
    private static void loadWeights(RISCV64MacroAssembler asm) {
        asm.emit(SLLI, T0, TAKEN, 2);
        asm.emit(SUB, T0, POWERS, T0);
        asm.vle(Sew.E32, WEIGHTS, T0);
        asm.emit(LW, T1, T0, -Integer.BYTES);
    }

    /** Takes TAKEN elements, and makes room for them in the hash. */
    private static void load(RISCV64MacroAssembler asm, Element element) {
        asm.vle(element.sew, element == Element.INT ? ELEMENTS : NARROW, DATA);
        asm.emit(MULW, HASH, HASH, T1);
        asm.emit(SUB, LENGTH, LENGTH, TAKEN);
        element.address(asm, DATA, DATA, TAKEN, T0);
        switch (element) {
            case UNSIGNED_BYTE -> asm.emit(VZEXT_VF4, ELEMENTS, NARROW);
            case BYTE -> asm.emit(VSEXT_VF4, ELEMENTS, NARROW);
            case CHAR -> asm.emit(VZEXT_VF2, ELEMENTS, NARROW);
            case SHORT -> asm.emit(VSEXT_VF2, ELEMENTS, NARROW);
            default -> { }
        }
    }

    private static void addWeighted(RISCV64MacroAssembler asm, VectorRegister lanes) {
        asm.emit(VMUL, lanes, lanes, WEIGHTS);
        asm.vmvToFirst(NARROW, HASH);
        asm.emit(VREDSUM, NARROW, lanes, NARROW);
        asm.vmvFromFirst(HASH, NARROW);
    }

    /** Takes the elements up to END one by one, and returns the hash. */
    private static void finish(RISCV64MacroAssembler asm, Element element) {
        Label done = new Label();
        asm.branch(BEQ, DATA, END, done);
        asm.li(T1, BASE);
        Label single = asm.here();
        asm.emit(element.load, T0, DATA, 0);
        asm.emit(MULW, HASH, HASH, T1);
        asm.emit(ADDI, DATA, DATA, element.bytes);
        asm.emit(ADD, HASH, HASH, T0);
        asm.branch(BNE, DATA, END, single);
        asm.bind(done);
        asm.mv(A0, HASH);
    }

    private static int power(int exponent) {
        return BigInteger.valueOf(BASE).pow(exponent).intValue();
    }
}
