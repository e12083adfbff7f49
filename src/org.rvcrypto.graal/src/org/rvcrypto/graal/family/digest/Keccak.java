// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Absorbs blocks with Keccak-f[1600], a row at a time. Rounds take turns to write the stack and the caller's state; the 13 lanes that are
 * soonest used again stay in registers. Without Zbb's and-not, six lanes are held inverted, which leaves one NOT a row.
 * Extensions: none; better with Zbb.
 */
public final class Keccak {
    private static final int SIDE = 5;
    private static final int LANES = SIDE * SIDE;
    private static final int ROUNDS = 24;
    private static final List<Integer> INVERTED_WITHOUT_ZBB = List.of(1, 2, 8, 12, 17, 20);
    /** For each row, how many of the next round's rows take their lane of it from a register. These are the most that fit. */
    private static final List<Integer> KEPT_WITH_ZBB = List.of(1, 2, 2, 4, 4);
    private static final List<Integer> KEPT_WITHOUT_ZBB = List.of(0, 2, 3, 4, 4);
    private static final Register STATE = A1;
    private static final Register CONSTANTS = A0;
    private static final List<Register> HOMES = Kernel.USABLE.stream().filter(register -> !List.of(STATE, CONSTANTS, T0).contains(register)).toList();

    /** A lane, or its complement. */
    private record Lane(Term term, boolean isInverted) {
        Lane xor(Lane other) {
            return new Lane(term.xor(other.term), isInverted ^ other.isInverted);
        }

        Lane rotateLeft(int distance) {
            return new Lane(term.rotateLeft(Long.SIZE, distance), isInverted);
        }
    }

    private final RISCV64MacroAssembler asm;
    private final List<Integer> kept;
    private final List<Register> parityHomes = HOMES.subList(0, SIDE);
    private final List<Register> keptHomes;
    private final BlockLoop loop;
    private final List<Integer> inverted;
    private final int[] rotations = new int[LANES];
    /** Of the columns so far, and the latest value of each lane. */
    private final Lane[] parity = new Lane[SIDE];
    private final Lane[] lanes = new Lane[LANES];

    private Keccak(RISCV64MacroAssembler asm) {
        this.asm = asm;
        loop = new BlockLoop(asm, BlockLoop.GIVEN_SIZE, LANES * Long.BYTES);
        inverted = asm.has(Extension.ZBB) ? List.of() : INVERTED_WITHOUT_ZBB;
        List<Integer> reach = asm.has(Extension.ZBB) ? KEPT_WITH_ZBB : KEPT_WITHOUT_ZBB;
        kept = IntStream.range(0, SIDE).boxed().flatMap(x -> IntStream.range(0, reach.get(x)).mapToObj(y -> source(x, y))).toList();
        keptHomes = HOMES.subList(SIDE, SIDE + kept.size());
        int lane = 1;
        for (int t = 1; t < LANES; t++) {
            rotations[lane] = t * (t + 1) / 2 % Long.SIZE;
            lane = lane / SIDE + (2 * (lane % SIDE) + 3 * (lane / SIDE)) % SIDE * SIDE;
        }
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, Keccak::emit, needs);
    }

    /** For a kernel that has it built in. */
    public static void emit(RISCV64MacroAssembler asm) {
        new Keccak(asm).absorbAll();
    }

    private void absorbAll() {
        loop.emit(this::invertLanes, () -> {
            absorb();
            permute();
        }, this::invertLanes);
    }

    private void invertLanes() {
        Formula formula = new Formula(asm);
        Term state = formula.read(STATE);
        inverted.forEach(lane -> Word.LONG.store(state, lane, Word.LONG.load(state, lane).not()));
        formula.emit();
    }

    private void absorb() {
        Label absorbed = new Label();
        loop.loadBlockSize(T5);
        asm.branch(BEQ, T5, ZERO, absorbed);
        loop.take(T2, Long.BYTES);
        asm.emit(ADD, T5, T5, T2);
        asm.mv(T4, STATE);
        Label lane = asm.here();
        Formula formula = new Formula(asm, List.of(T0, T1));
        Term data = formula.take(T2);
        Term state = formula.take(T4);
        Term sum = Word.LONG.load(data, 0).xor(Word.LONG.load(state, 0));
        Term next = state.plus(Long.BYTES);
        Word.LONG.store(next, -1, sum);
        formula.set(List.of(T2, T4), List.of(data.plus(Long.BYTES), next));
        formula.emit();
        asm.branch(BNE, T2, T5, lane);
        asm.bind(absorbed);
    }

    private void permute() {
        Formula first = new Formula(asm);
        IntStream.range(0, LANES).forEach(lane -> note(lane, load(first.read(STATE), lane)));
        keepLanes(first);
        asm.la(CONSTANTS, asm.constant(roundConstants()));
        loop.mark(CONSTANTS, ROUNDS * Long.BYTES);
        Label again = asm.here();
        Formula formula = new Formula(asm);
        for (int x = 0; x < SIDE; x++) {
            parity[x] = new Lane(formula.take(parityHomes.get(x)), parity[x].isInverted);
        }
        kept.forEach(lane -> lanes[lane] = new Lane(formula.take(keptHomes.get(kept.indexOf(lane))), inverted.contains(lane)));
        round(formula.read(STATE), formula.read(SP), formula.read(CONSTANTS), 0);
        round(formula.read(SP), formula.read(STATE), formula.read(CONSTANTS), 1);
        keepLanes(formula);
        asm.add(CONSTANTS, CONSTANTS, 2 * Long.BYTES);
        loop.repeatUntilMark(CONSTANTS, again);
        kept.forEach(lane -> asm.emit(MemoryOp.SD, keptHomes.get(kept.indexOf(lane)), STATE, lane * Long.BYTES));
    }

    private void round(Term from, Term to, Term table, int constant) {
        List<Lane> theta = IntStream.range(0, SIDE).mapToObj(x -> parity[(x + 1) % SIDE].rotateLeft(1).xor(parity[(x + SIDE - 1) % SIDE])).toList();
        List<Lane> former = List.of(lanes);
        for (int y = 0; y < SIDE; y++) {
            List<Lane> row = new ArrayList<>();
            for (int x = 0; x < SIDE; x++) {
                int source = source(x, y);
                Lane lane = kept.contains(source) ? former.get(source) : load(from, source);
                row.add(lane.xor(theta.get(source % SIDE)).rotateLeft(rotations[source]));
            }
            IntFunction<Lane> chi = chi(row, y);
            for (int x = 0; x < SIDE; x++) {
                int place = x + SIDE * y;
                Lane lane = place == 0 ? chi.apply(x).xor(new Lane(Word.LONG.lookUp(table, constant), false)) : chi.apply(x);
                if (!kept.contains(place)) {
                    Word.LONG.store(to, place, lane.term);
                }
                note(place, lane);
            }
        }
    }

    /** The lane that pi moves to this place. It lies in row x. */
    private static int source(int x, int y) {
        return (x + 3 * y) % SIDE + SIDE * x;
    }

    /** a[x] ^ (~a[x + 1] & a[x + 2]). Without Zbb, it finds the one lane whose complement lets each result come out inverted as it should. */
    private IntFunction<Lane> chi(List<Lane> row, int y) {
        IntFunction<Lane> at = x -> row.get(x % SIDE);
        if (asm.has(Extension.ZBB)) {
            return x -> at.apply(x).xor(new Lane(at.apply(x + 2).term.apply(ANDN, at.apply(x + 1).term), false));
        }
        // With ~next and last it takes an AND. With next and ~last it takes an OR, which gives the complement.
        List<List<Optional<Boolean>>> usesOr = IntStream.range(0, SIDE).mapToObj(doubled -> IntStream.range(0, SIDE).mapToObj(x -> {
            BiPredicate<Integer, Boolean> has = (lane, inverse) -> lane % SIDE == doubled || at.apply(lane).isInverted == inverse;
            return Stream.of(false, true).filter(or -> has.test(x, inverted.contains(x + SIDE * y) ^ or) && has.test(x + 1, !or)
                    && has.test(x + 2, or))
                    .findFirst();
        }).toList()).toList();
        int doubled = IntStream.range(0, SIDE).filter(lane -> usesOr.get(lane).stream().allMatch(Optional::isPresent)).findFirst().orElseThrow();
        Term complement = row.get(doubled).term.not();
        BiFunction<Integer, Boolean, Term> form = (lane, inverse) -> at.apply(lane).isInverted == inverse ? at.apply(lane).term : complement;
        return x -> {
            boolean or = usesOr.get(doubled).get(x).orElseThrow();
            boolean wanted = inverted.contains(x + SIDE * y);
            return new Lane(form.apply(x + 1, !or).apply(or ? OR : AND, form.apply(x + 2, or)).xor(form.apply(x, wanted ^ or)), wanted);
        };
    }

    private Lane load(Term state, int lane) {
        return new Lane(Word.LONG.load(state, lane), inverted.contains(lane));
    }

    /** Of a lane that has just been made. The first row starts the parities. */
    private void note(int place, Lane lane) {
        parity[place % SIDE] = place < SIDE ? lane : parity[place % SIDE].xor(lane);
        lanes[place] = lane;
    }

    private void keepLanes(Formula formula) {
        formula.set(parityHomes, Stream.of(parity).map(Lane::term).toList());
        formula.set(keptHomes, kept.stream().map(lane -> lanes[lane].term).toList());
        formula.emit();
    }

    /** From the shift register of FIPS 202. */
    private static long[] roundConstants() {
        long[] constants = new long[ROUNDS];
        int register = 1;
        for (int round = 0; round < ROUNDS; round++) {
            for (int place = 1; place <= Long.SIZE; place *= 2) {
                constants[round] |= (register & 1L) << place - 1;
                register = register << 1 ^ (register >> 7) * 0x171;
            }
        }
        return constants;
    }
}
