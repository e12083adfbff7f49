// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.poly1305;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.MessageReader;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Poly1305 in base 2^64, and its steps for the vector kernel. Extensions: none; shorter with fast misaligned loads.
 *
 * <p>Let h = h0 + h1 2^64 + h2 2^128 and r = r0 + r1 2^64. Clamping leaves r0 and r1 below 2^60 and r1 a multiple of 4. As 2^130 = 5,
 * r1 2^128 = s1 = 5 r1 / 4, and h r = (h0 r0 + h1 s1) + (h0 r1 + h1 r0 + h2 s1) 2^64 + h2 r0 2^128.
 *
 * <p>A multiplication takes h2 up to 10. It leaves h2 at most 4, or 6 if it also adds a block; the caller's h2 is at most 7. Every addition
 * either has its carry taken, or has a bound beside it.
 */
public final class Poly1305Scalar {
    static final int LIMBS = 5;
    static final int LIMB_BITS = 26;
    static final Register DATA = A0;
    static final Register END = A1;
    static final Register ACCUMULATOR = A2;
    /** Where limbs in base 2^26 wait to be joined. The steps write these and t6. */
    static final List<Register> LIMB_TEMPS = List.of(T1, T2, T3, T4, T5);

    private static final Register KEY = A3;
    /** r0, r1 and s1. */
    private static final List<Register> R = List.of(A4, A5, KEY);
    private static final List<Register> H = List.of(A6, A7, T0);
    private static final List<Register> TEMPORARIES = List.of(T1, T2, T3, T4, T5, T6);

    private final RISCV64MacroAssembler asm;
    private final MessageReader reader;

    Poly1305Scalar(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.reader = new MessageReader(asm, DATA, END, List.of(S1, S2, S3), TEMPORARIES);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> {
            Poly1305Scalar scalar = new Poly1305Scalar(asm);
            scalar.start();
            scalar.loadAccumulator();
            scalar.finish();
        }, needs);
    }

    /** Contract: {@code Poly1305.TAG}. The prime goes into h as often as 2^130 goes into h + 5 (1 + h / 2^130), and each time adds 5. */
    static void tag(RISCV64MacroAssembler asm) {
        Formula formula = new Formula(asm, List.of(A4, A5, A6, A7, T0, T1, T2));
        Term accumulator = formula.read(A0);
        Term zero = formula.read(ZERO);
        List<Term> limbs = loadLimbs(accumulator);
        Term top = top(limbs);
        Pair h = join(limbs);
        Term probe = timesFive(top.shiftRight(2)).plus(5);
        Term carry = h.low().plus(probe).isBelow(probe);
        Term primes = top.plus(h.high().plus(carry).isBelow(carry)).shiftRight(2);
        Pair tag = h.plus(timesFive(primes)).plus(join(loadLimbs(formula.take(A1))));
        for (int at = 0; at < MessageReader.BLOCK; at += Integer.BYTES) {
            formula.read(A3).store(MemoryOp.SW, at, (at < Long.BYTES ? tag.low() : tag.high()).shiftRight(at % Long.BYTES * Byte.SIZE));
            formula.read(A2).store(MemoryOp.SW, at, zero);
        }
        IntStream.range(0, LIMBS).forEach(i -> accumulator.store(MemoryOp.SD, i * Long.BYTES, zero));
        formula.emit();
    }

    private static Term timesFive(Term number) {
        return number.shiftAndAdd(2, number);
    }

    /** Turns the length into {@link #END}, and loads r. */
    void start() {
        asm.emit(RegisterOp.ADD, END, END, DATA);
        compute(R, formula -> {
            Pair r = join(loadLimbs(formula.take(KEY)));
            return List.of(r.low(), r.high(), r.high().shiftRight(2).plus(r.high()));
        });
    }

    void loadAccumulator() {
        compute(H, formula -> {
            List<Term> limbs = loadLimbs(formula.read(ACCUMULATOR));
            Term top = top(limbs);
            Pair h = join(limbs);
            return List.of(h.low(), h.high(), top);
        });
    }

    /** Absorbs the blocks from {@link #DATA} to {@link #END}, and stores h. */
    void finish() {
        Label store = new Label();
        Label lastProduct = new Label();
        asm.branch(BranchOp.BEQ, DATA, END, store);
        reader.read(() -> {
            compute(H, formula -> plus(formula.take(H), reader.take(formula, 1).get(), h2 -> h2.plus(1)));
            asm.branch(BranchOp.BEQ, DATA, END, lastProduct);
            Label loop = asm.here();
            compute(H, formula -> timesR(formula, reader.take(formula, 1)));
            asm.branch(BranchOp.BNE, DATA, END, loop);
        });
        asm.bind(lastProduct);
        multiply();
        asm.bind(store);
        compute(List.of(), formula -> {
            List<Term> limbs = limbs(formula, formula.take(H));
            IntStream.range(0, LIMBS).forEach(i -> formula.read(ACCUMULATOR).store(MemoryOp.SD, i * Long.BYTES, limbs.get(i)));
            return List.of();
        });
    }

    void setToKey() {
        compute(H, formula -> List.of(formula.read(R.get(0)), formula.read(R.get(1)), formula.read(ZERO)));
    }

    void setToZero() {
        compute(H, formula -> Collections.nCopies(H.size(), formula.read(ZERO)));
    }

    /** Adds the number in {@link #LIMB_TEMPS}, whose limbs 0 to 3 are below 2^26. */
    void addLimbs() {
        compute(H, formula -> {
            List<Term> limbs = formula.take(LIMB_TEMPS);
            Term top = top(limbs);
            List<Term> h = formula.take(H);
            return plus(List.of(h.get(0), h.get(1), h.get(2).plus(top)), join(limbs), h2 -> h2);
        });
    }

    /** h = h r */
    void multiply() {
        compute(H, formula -> timesR(formula, null));
    }

    /** Writes h in base 2^26. Limb 4 is below (h2 + 1) 2^24. */
    void split(List<Register> limbs) {
        compute(limbs, formula -> limbs(formula, H.stream().map(formula::read).toList()));
    }

    /** If there is a next block, it is added in the same step, and its carries join those of the product. */
    private static List<Term> timesR(Formula formula, Supplier<Pair> nextBlock) {
        List<Term> h = formula.take(H);
        Term r0 = formula.read(R.get(0));
        Term r1 = formula.read(R.get(1));
        Term s1 = formula.read(R.get(2));
        Pair middle = Pair.product(h.get(0), r1).plus(Pair.product(h.get(1), r0));
        Term word2 = middle.high().plus(h.get(2).times(r0)); // below (1 + 1 + 10) 2^60
        Pair low = Pair.product(h.get(0), r0).plus(Pair.product(h.get(1), s1));
        low = new Pair(low.low(), low.high().plus(h.get(2).times(s1)));
        Pair upper = new Pair(middle.low(), word2.and(3));
        if (nextBlock != null) {
            Pair block = nextBlock.get();
            low = low.plus(block.low());
            upper = new Pair(upper.low(), upper.high().plus(1)).plus(block.high());
        }
        // All but two bits of word 2 return to word 0, times 5: below 15 2^60.
        low = low.plus(word2.and(-4).plus(word2.shiftRight(2)));
        upper = upper.plus(low.high()); // which is below (1 + 1.25 + 12.5) 2^60 + 3
        return List.of(low.low(), upper.low(), upper.high());
    }

    /** The two carries out of word 1 exclude each other, so h2 grows by 1 at most. */
    private static List<Term> plus(List<Term> h, Pair addend, UnaryOperator<Term> padding) {
        Term sum = h.get(0).plus(addend.low());
        Pair upper = new Pair(h.get(1), padding.apply(h.get(2))).plus(addend.high()).plus(sum.isBelow(addend.low()));
        return List.of(sum, upper.low(), upper.high());
    }

    private static List<Term> limbs(Formula formula, List<Term> h) {
        Term mask = formula.number((1 << LIMB_BITS) - 1);
        return List.of(h.get(0).and(mask), h.get(0).shiftRight(LIMB_BITS).and(mask),
                h.get(0).shiftRight(2 * LIMB_BITS).or(h.get(1).shiftLeft(64 - 2 * LIMB_BITS)).and(mask),
                h.get(1).shiftRight(3 * LIMB_BITS - 64).and(mask), h.get(1).shiftRight(4 * LIMB_BITS - 64)
                        .or(h.get(2).shiftLeft(128 - 4 * LIMB_BITS)));
    }

    private static List<Term> loadLimbs(Term address) {
        return IntStream.range(0, LIMBS).mapToObj(i -> address.load(MemoryOp.LD, i * Long.BYTES)).toList();
    }

    /** The low 128 bits. */
    private static Pair join(List<Term> limbs) {
        return new Pair(limbs.get(0).or(limbs.get(1).shiftLeft(LIMB_BITS)).or(limbs.get(2).shiftLeft(2 * LIMB_BITS)),
                limbs.get(2).shiftRight(64 - 2 * LIMB_BITS).or(limbs.get(3).shiftLeft(3 * LIMB_BITS - 64))
                        .or(limbs.get(4).shiftLeft(4 * LIMB_BITS - 64)));
    }

    private static Term top(List<Term> limbs) {
        return limbs.getLast().shiftRight(128 - 4 * LIMB_BITS);
    }

    private void compute(List<Register> homes, Function<Formula, List<Term>> values) {
        Formula formula = new Formula(asm, TEMPORARIES);
        formula.set(homes, values.apply(formula));
        formula.emit();
    }
}
