// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.List;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.lattice.runtime.DsaSet;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * ML-DSA, by the algorithms of FIPS 204. An attempt to sign runs to its end whichever check fails, so its time tells only that it failed.
 * Extensions: none; better with Zba and Zbb, and with V too. Contract: {@link DsaSet}. Clobbers: all that a kernel may, and 1 KiB of stack.
 */
final class DsaKernel {
    private static final int Q = DsaSet.Q;
    private static final int SEED = DsaSet.SEED_BYTES;
    private static final int HASH = DsaSet.HASH_BYTES;
    private static final int DROPPED_BITS = 13;
    private static final int KEPT_BITS = 10;
    private static final Sponge.Hash SHAKE = Sponge.Hash.SHAKE256;

    /** What all operations share. The last is the word of the frame that has the kernel's result. */
    private record Tools(Workspace work, Sponge sponge, Bits bits, Challenge challenges, int result) {
    }

    private final Workspace work;
    private final RISCV64MacroAssembler asm;
    private final Sponge sponge;
    private final Bits bits;
    private final Challenge challenges;
    private final int result;
    private final Ring ring;
    private final DsaSet set;

    /** Places. The challenge lies right behind the response, and the high bits behind the message's hash. */
    private final int challenge;
    private final int highBits;
    private final int derived;
    private final int penalties;
    private final int spare;
    private final int sum;
    /** All its rows for signing, and otherwise one. Two more polynomials follow. */
    private final int matrix;

    private DsaKernel(Tools tools, DsaSet set, int operation) {
        work = tools.work;
        asm = work.asm;
        sponge = tools.sponge;
        bits = tools.bits;
        challenges = tools.challenges;
        result = tools.result;
        ring = new Ring(work, Q, 1753, 8);
        this.set = set;
        work.allot(set.messageHash + HASH, set.bytes(operation));
        challenge = set.wiped;
        highBits = work.reserve(Ring.BYTES);
        derived = work.reserve(2 * HASH);
        penalties = work.reserve(Ring.BYTES);
        spare = work.reserve(2 * Ring.BYTES);
        sum = work.reserve(Ring.BYTES);
        matrix = work.reserve(((operation == DsaSet.SIGN ? set.rows : 1) * set.columns + 2) * Ring.BYTES);
    }

    static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> Frame.emit(asm, 0, 24, frame -> {
            Workspace work = new Workspace(frame);
            Sponge sponge = new Sponge(work);
            Tools tools = new Tools(work, sponge, new Bits(work, sponge, Q), new Challenge(work, sponge), frame.word());
            asm.emit(SD, ZERO, SP, tools.result);
            for (DsaSet set : DsaSet.values()) {
                for (int operation : List.of(DsaSet.GENERATE, DsaSet.SIGN, DsaSet.VERIFY)) {
                    frame.when(work.operation, set.operation(operation), () -> new DsaKernel(tools, set, operation).emit(operation));
                }
            }
            asm.emit(LD, A0, SP, tools.result);
        }), needs);
    }

    private void emit(int operation) {
        List.<Runnable>of(this::generate, this::sign, this::verify).get(operation).run();
        work.frame.when(result, 0, () -> work.clear(set.wiped, set.bytes(operation)));
    }

    private void generate() {
        int secret = set.response;
        sponge.absorb(SHAKE, set.seed, SEED, () -> asm.li(A1, SHAKE.ending(set.columns << Byte.SIZE | set.rows, 2)));
        sponge.squeeze(SHAKE, derived, 2 * HASH);
        work.copy(DsaSet.PUBLIC_KEY, derived, SEED);
        work.copy(set.privateKey, derived, SEED);
        work.copy(set.privateKey + SEED, derived + SEED + HASH, SEED);
        for (int j = 0; j < set.columns; j++) {
            sampleSecret(Ring.at(secret, j), j);
            ring.transform(Ring.at(secret, j));
        }
        for (int i = 0; i < set.rows; i++) {
            sampleRow(matrix, DsaSet.PUBLIC_KEY, i);
            ring.multiply(sum, matrix, secret, set.columns);
            ring.transformBack(sum);
            sampleSecret(challenge, set.columns + i);
            ring.each("add", group -> group.set(0, 0, group.leastTimes(group.get(0, 0).plus(group.get(1, 0)), group.factor(1))), sum, challenge);
            int half = 1 << DROPPED_BITS - 1;
            bits.pack("kept", Bits.at(DsaSet.PUBLIC_KEY + SEED, KEPT_BITS, i), sum, KEPT_BITS,
                    (group, value) -> group.plus(value, half - 1).shiftRight(DROPPED_BITS));
            bits.pack("dropped", Bits.at(secrets(set.columns + set.rows), DROPPED_BITS, i), sum, DROPPED_BITS,
                    (group, value) -> group.and(group.minus(half, value), 2 * half - 1));
        }
        sponge.hash(SHAKE, set.privateKey + 2 * SEED, HASH, DsaSet.PUBLIC_KEY, set.privateKey - DsaSet.PUBLIC_KEY);
        work.clear(set.response, set.wiped);
    }

    private void sign() {
        int key = work.reserve((set.columns + 2 * set.rows) * Ring.BYTES);
        int masks = work.reserve(set.columns * Ring.BYTES);
        int commitments = work.reserve(set.rows * Ring.BYTES);
        work.formula((formula, at) -> formula.read(SP).store(SD, result, at.getFirst().load(LD, 0)), DsaSet.COUNT);
        work.frame.when(result, 0, () -> prepareKey(key));
        commit(masks, commitments);
        sponge.hash(SHAKE, set.commitment, set.commitmentBytes, set.messageHash, HASH + set.rows * highBytes());
        sampleChallenge();
        for (int j = 0; j < set.columns; j++) {
            timesChallenge(sum, Ring.at(key, j));
            ring.each(List.of("respond", set), group -> {
                Term response = group.plus(group.get(0, 0), -Q).plus(rounding(group).centred(group.get(1, 0)));
                group.set(0, 0, response);
                group.set(2, 0, group.get(2, 0).plus(rounding(group).penalty(response, (1 << set.maskBits) - slack())));
            }, Ring.at(set.response, j), sum, penalties);
        }
        for (int i = 0; i < set.rows; i++) {
            timesChallenge(sum, Ring.at(key, set.columns + i));
            timesChallenge(spare, Ring.at(key, set.columns + set.rows + i));
            ring.each(List.of("hint", set), this::makeHint, Ring.at(set.hints, i), Ring.at(commitments, i), sum, spare, penalties);
        }
        sumPenalties();
        work.formula((formula, at) -> {
            at.getFirst().store(SD, 0, at.getFirst().load(LD, 0).plus(set.columns));
            formula.read(SP).store(SD, result, formula.number(set.mostHints).isBelow(formula.read(A1)));
        }, DsaSet.COUNT);
    }

    /** The three secret vectors, transformed, the matrix, and the seed of the masks. */
    private void prepareKey(int key) {
        for (int i = 0; i < set.columns + 2 * set.rows; i++) {
            int small = set.columns + set.rows;
            unpackSigned(Ring.at(key, i), i < small ? secrets(i) : Bits.at(secrets(small), DROPPED_BITS, i - small),
                    i < small ? set.etaBits() : DROPPED_BITS, i < small ? set.eta : 1 << DROPPED_BITS - 1);
            ring.transform(Ring.at(key, i));
        }
        IntStream.range(0, set.rows).forEach(i -> sampleRow(Ring.at(matrix, i * set.columns), set.privateKey, i));
        work.copy(set.seed - SEED, set.privateKey + SEED, SEED);
        sponge.hash(SHAKE, derived, HASH, set.seed - SEED, 2 * SEED + HASH);
    }

    /** The response's place gets the masks, plus q. */
    private void commit(int masks, int commitments) {
        for (int j = 0; j < set.columns; j++) {
            int column = j;
            sponge.absorb(SHAKE, derived, HASH, () -> {
                asm.emit(LD, A1, A7, DsaSet.COUNT);
                Formula formula = new Formula(asm, List.of(A2, A3));
                formula.set(A1, formula.take(A1).plus(column).and(formula.number(0xffff)).or(formula.number(SHAKE.ending(0, 2))));
                formula.emit();
            });
            sponge.squeeze(SHAKE, spare, Bits.at(0, set.maskBits + 1, 1));
            unpackSigned(Ring.at(set.response, j), spare, set.maskBits + 1, 1 << set.maskBits);
            ring.each("copy", group -> group.set(0, 0, group.get(1, 0)), Ring.at(masks, j), Ring.at(set.response, j));
            ring.transform(Ring.at(masks, j));
        }
        for (int i = 0; i < set.rows; i++) {
            ring.multiply(Ring.at(commitments, i), Ring.at(matrix, i * set.columns), masks, set.columns);
            ring.transformBack(Ring.at(commitments, i));
            bits.pack("high", highBits + i * highBytes(), Ring.at(commitments, i), highWidth(), (group, value) -> rounding(group).high(value));
        }
    }

    /** From w, c s2 and c t0. */
    private void makeHint(Group group) {
        Rounding rounding = rounding(group);
        Term commitment = group.get(1, 0);
        Term secret = group.get(2, 0);
        Term dropped = group.get(3, 0);
        Term penalty = rounding.penalty(rounding.split(commitment).low().minus(rounding.centred(secret)), set.lowRange - slack())
                .plus(rounding.penalty(rounding.centred(dropped), set.lowRange));
        Term known = group.lifted(commitment.minus(secret));
        Term difference = rounding.high(known).xor(rounding.high(group.lifted(group.plus(known.plus(dropped), -Q))));
        Term hint = group.ifNegative(group.minus(0, difference), 1);
        group.set(0, 0, hint);
        group.set(4, 0, group.get(4, 0).plus(penalty).plus(hint));
    }

    /** The challenge and the key's row, negated, end the two runs whose product is the commitment. */
    private void verify() {
        sampleChallenge();
        for (int j = 0; j < set.columns; j++) {
            ring.each(List.of("check", set), group -> {
                Term response = group.get(0, 0);
                group.set(0, 0, group.plus(response, Q));
                group.set(1, 0, group.get(1, 0).plus(rounding(group).penalty(response, (1 << set.maskBits) - slack())));
            }, Ring.at(set.response, j), penalties);
            ring.transform(Ring.at(set.response, j));
        }
        for (int i = 0; i < set.rows; i++) {
            sampleRow(matrix, DsaSet.PUBLIC_KEY, i);
            bits.unpack("kept", Ring.at(matrix, set.columns), Bits.at(DsaSet.PUBLIC_KEY + SEED, KEPT_BITS, i), KEPT_BITS,
                    (group, value, _) -> group.minus(Q, value.shiftLeft(DROPPED_BITS)));
            ring.transform(Ring.at(matrix, set.columns));
            ring.multiply(sum, matrix, set.response, set.columns + 1);
            ring.transformBack(sum);
            ring.each(List.of("hinted", set.lowRange), group -> group.set(0, 0, rounding(group).hinted(group.get(0, 0), group.get(1, 0))), sum,
                    Ring.at(set.hints, i));
            bits.pack("plain", highBits + i * highBytes(), sum, highWidth(), (_, value) -> value);
        }
        sponge.hash(SHAKE, derived, set.commitmentBytes, set.messageHash, HASH + set.rows * highBytes());
        work.compare(derived, set.commitment, set.commitmentBytes);
        asm.mv(S1, A0);
        sumPenalties();
        work.formula((formula, at) -> at.getFirst().store(SD, 0, formula.take(A1).or(formula.take(S1)).apply(SLTIU, 1)), DsaSet.COUNT);
        work.clear(set.commitment, set.wiped);
    }

    /** It goes into the private key, and into the polynomial with q added. */
    private void sampleSecret(int polynomial, int index) {
        int values = 2 * set.eta + 1;
        bits.sample(matrix, spare, SHAKE, derived + SEED, HASH, index, 4, 15 / values * values);
        bits.pack(List.of("secret", values), secrets(index), matrix, set.etaBits(),
                (group, value) -> value.minus(group.quotient(value, values).times(group.number(values))));
        unpackSigned(polynomial, secrets(index), set.etaBits(), set.eta);
    }

    private void sampleRow(int row, int key, int i) {
        IntStream.range(0, set.columns).forEach(j -> bits.sample(Ring.at(row, j), spare, Sponge.Hash.SHAKE128, key, SEED, i << Byte.SIZE | j, 24, Q));
    }

    /** It also begins the count of penalties. */
    private void sampleChallenge() {
        challenges.sample(challenge, set.commitment, set.commitmentBytes, set.weight);
        ring.transform(challenge);
        work.clear(penalties, penalties + Ring.BYTES);
    }

    private void timesChallenge(int target, int polynomial) {
        ring.multiply(target, challenge, polynomial, 1);
        ring.transformBack(target);
    }

    /** Each field is the largest value less its own. The coefficient gets q added. */
    private void unpackSigned(int polynomial, int string, int width, int largest) {
        bits.unpack(largest, polynomial, string, width, (group, field, _) -> group.minus(Q + largest, field));
    }

    /** Into a1. It leaves s1 alone. */
    private void sumPenalties() {
        work.call("sum", () -> {
            asm.mv(A2, A1);
            asm.li(A1, 0);
            Label again = asm.here();
            Formula formula = new Formula(asm, List.of(A3, A4, A5, A6));
            Term ints = formula.take(A0);
            formula.set(A1, IntStream.range(0, 8).mapToObj(i -> ints.load(LW, i * Integer.BYTES)).reduce(formula.take(A1), Term::plus));
            formula.set(A0, ints.plus(8 * Integer.BYTES));
            formula.emit();
            asm.branch(BNE, A0, A2, again);
        }, penalties, penalties + Ring.BYTES);
    }

    /** The place in the private key of one of its small polynomials, or of what follows them. */
    private int secrets(int index) {
        return Bits.at(set.privateKey + 2 * SEED + HASH, set.etaBits(), index);
    }

    /** The most that the challenge times a small polynomial can be. */
    private int slack() {
        return set.weight * set.eta;
    }

    private int highWidth() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Q / (2 * set.lowRange) - 1);
    }

    private int highBytes() {
        return Bits.at(0, highWidth(), 1);
    }

    private Rounding rounding(Group group) {
        return new Rounding(group, set.lowRange);
    }
}
