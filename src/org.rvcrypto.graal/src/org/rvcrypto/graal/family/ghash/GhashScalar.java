// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.UnaryOp.*;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * GHASH a block at a time with {@link IntegerMultiplier}, for CPUs with no carry-less multiplication.
 * Extensions: none; shorter with Zbb. Contract: {@code Ghash.BLOCKS}. Clobbers: all usable registers, and 144 bytes of stack.
 */
public final class GhashScalar {
    private static final Register STATE = A0;
    private static final Register SUBKEYS = A1;
    private static final Register DATA = A2;
    private static final Register BLOCKS = A3;
    private static final Register HIGH = A4;
    private static final Register LOW = A5;
    private static final List<Register> MASKS = List.of(S2, S3, S4, S5);

    /** The multiplier needs every other register, so these two wait above its frame. */
    private static final int SAVED_STATE = 0;
    private static final int SAVED_END = 8;
    private static final int FRAME = 16;

    private final RISCV64MacroAssembler asm;
    private final FieldMultiplier multiplier;

    GhashScalar(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.multiplier = new IntegerMultiplier(asm, MASKS, Registers.SCRATCH);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new GhashScalar(asm).emit(), needs);
    }

    void emit() {
        Label done = new Label();
        asm.branch(BEQ, BLOCKS, ZERO, done);
        asm.emit(SLLI, T0, BLOCKS, 4);
        asm.emit(ADD, T0, T0, DATA);
        asm.emit(ADDI, SP, SP, -FRAME);
        asm.emit(SD, STATE, SP, SAVED_STATE);
        asm.emit(SD, T0, SP, SAVED_END);
        multiplier.start();
        FieldMultiplier.loadKey(asm, SUBKEYS, HIGH, LOW, T0, T1);
        multiplier.setKey(HIGH, LOW);
        asm.emit(LD, HIGH, STATE, 0);
        asm.emit(LD, LOW, STATE, 8);

        Label loop = asm.here();
        addBlock();
        update(multiplier::multiply);
        asm.emit(LD, T2, SP, IntegerMultiplier.FRAME + SAVED_END);
        asm.branch(BNE, DATA, T2, loop);

        multiplier.finish();
        asm.emit(LD, STATE, SP, SAVED_STATE);
        asm.emit(ADDI, SP, SP, FRAME);
        asm.emit(SD, HIGH, STATE, 0);
        asm.emit(SD, LOW, STATE, 8);
        asm.bind(done);
    }

    /** Without rev8, reading bytes is hardly dearer than swapping them, and serves every alignment. */
    private void addBlock() {
        Label added = new Label();
        if (asm.has(Extension.ZBB)) {
            Label misaligned = new Label();
            asm.emit(ANDI, T0, DATA, 7);
            asm.branch(BNE, T0, ZERO, misaligned);
            addWords((data, offset) -> data.loadBigEndian(Long.SIZE, offset));
            asm.jmp(added);
            asm.bind(misaligned);
        }
        addWords((data, offset) -> IntStream.range(0, Long.BYTES).mapToObj(i -> data.load(LBU, offset + i).shiftLeft(56 - 8 * i)).reduce(Term::xor)
                .orElseThrow());
        asm.bind(added);
        asm.emit(ADDI, DATA, DATA, 16);
    }

    private void addWords(BiFunction<Term, Integer, Term> load) {
        update(state -> {
            Term data = state.low().formula().read(DATA);
            return state.xor(new Pair(load.apply(data, Long.BYTES), load.apply(data, 0)));
        });
    }

    private void update(UnaryOperator<Pair> change) {
        Formula formula = new Formula(asm);
        formula.read(DATA);
        MASKS.forEach(formula::read);
        change.apply(Pair.take(formula, LOW, HIGH)).putInto(LOW, HIGH);
        formula.emit();
    }
}
