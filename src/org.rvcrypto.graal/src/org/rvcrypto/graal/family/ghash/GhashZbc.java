// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.UnaryOp.*;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.MessageReader;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Core;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * GHASH with the scalar carry-less multiplication.
 * Extensions: Zbkc (or Zbc), Zbb; shorter with fast misaligned loads. Contract: {@code Ghash.BLOCKS}. Clobbers: a2-a7, t0-t6, s1-s6, s8-s10.
 *
 * <p>Eight blocks share a reduction: y = (y + m[0]) H^8 + m[1] H^7 + ... + m[7] H. The first long call leaves H^2 to H^8 in the JDK's spare
 * longs, in the form that {@link FieldMultiplier} gives its keys, and sets the long behind them as a flag.
 */
public final class GhashZbc {
    private static final int BATCH = 8;
    private static final int BATCH_BYTES = BATCH * MessageReader.BLOCK;
    /** About so many serve one block. The scheduler should see no further. */
    private static final int BLOCK_INSTRUCTIONS = 24;
    private static final int CACHED_FLAG = BATCH_BYTES;
    /** Shorter calls would not earn back the powers. */
    private static final int FILL_FROM_BYTES = 2 * BATCH_BYTES;

    private static final Register STATE = A0;
    private static final Register SUBKEYS = A1;
    private static final Register DATA = A2;
    private static final Register END = A3;

    private final RISCV64MacroAssembler asm;
    private final Registers registers = new Registers(List.of(STATE, SUBKEYS, DATA, END));
    private final Register high = registers.take();
    private final Register low = registers.take();
    private final Register keyHigh = registers.take();
    private final Register keyLow = registers.take();
    /** Where the last batch may start, or the last power goes. */
    private final Register limit = registers.take();
    private final List<Register> temporaries = new ArrayList<>(Registers.SCRATCH);
    private final FieldMultiplier multiplier;
    private final MessageReader reader;

    private GhashZbc(RISCV64MacroAssembler asm) {
        this.asm = asm;
        temporaries.addAll(registers.take(7));
        multiplier = new CarrylessMultiplier(asm, registers.take(), temporaries.getLast());
        reader = new MessageReader(asm, DATA, END, registers.take(3), temporaries);
    }

    public static Kernel kernel(String name, Extension... needs) {
        Set<Extension> all = EnumSet.of(Extension.ZBKC, Extension.ZBB);
        all.addAll(List.of(needs));
        return new Kernel(name, all, Timing.CONSTANT, asm -> new GhashZbc(asm).emit());
    }

    private void emit() {
        Label done = new Label();
        asm.branch(BEQ, END, ZERO, done);
        asm.emit(SLLI, END, END, 4);
        multiplier.start();
        FieldMultiplier.loadKey(asm, SUBKEYS, keyHigh, keyLow, T0, T1);
        fillCacheIfLong();
        asm.emit(ADD, END, END, DATA);
        asm.emit(LD, high, STATE, 0);
        asm.emit(LD, low, STATE, 8);
        reader.read(this::hash);
        asm.emit(SD, high, STATE, 0);
        asm.emit(SD, low, STATE, 8);
        asm.bind(done);
    }

    /** {@link #END} still holds the length. */
    private void fillCacheIfLong() {
        Label skip = new Label();
        asm.li(T0, FILL_FROM_BYTES);
        asm.branch(BLTU, END, T0, skip);
        asm.emit(LD, T0, SUBKEYS, CACHED_FLAG);
        asm.branch(BNE, T0, ZERO, skip);
        Register slot = temporaries.getFirst();
        asm.mv(slot, SUBKEYS);
        asm.emit(ADDI, limit, SUBKEYS, powerOffset(BATCH));
        asm.mv(high, keyHigh);
        asm.mv(low, keyLow);
        multiplier.setKey(keyHigh, keyLow);
        Label loop = asm.here();
        update(power -> {
            power.low().formula().read(slot);
            return multiplier.multiply(power);
        });
        asm.emit(ADDI, slot, slot, MessageReader.BLOCK);
        asm.emit(SD, high, slot, 0);
        asm.emit(SD, low, slot, 8);
        asm.branch(BNE, slot, limit, loop);
        asm.li(T0, 1);
        asm.emit(SD, T0, SUBKEYS, CACHED_FLAG);
        asm.bind(skip);
    }

    private void hash() {
        Label singles = new Label();
        Label done = new Label();
        asm.emit(ADDI, limit, END, -BATCH_BYTES);
        asm.branch(BLT, limit, DATA, singles);
        asm.emit(LD, T0, SUBKEYS, CACHED_FLAG);
        asm.branch(BEQ, T0, ZERO, singles);
        Label batches = asm.here();
        update(this::hashBatch);
        asm.branch(BGE, limit, DATA, batches);
        asm.branch(BEQ, DATA, END, done);

        asm.bind(singles);
        multiplier.setKey(keyHigh, keyLow);
        Label loop = asm.here();
        update(state -> multiplier.multiply(state.xor(asNumber(reader.take(state.low().formula(), 1).get()))));
        asm.branch(BNE, DATA, END, loop);
        asm.bind(done);
    }

    private Pair hashBatch(Pair state) {
        Formula formula = state.low().formula();
        Term powers = formula.read(SUBKEYS);
        Supplier<Pair> blocks = reader.take(formula, BATCH);
        Pair[] sums = new Pair[FieldMultiplier.Half.values().length];
        for (int exponent = BATCH; exponent > 0; exponent--) {
            Pair bytes = blocks.get();
            Pair key = exponent == 1 ? new Pair(formula.read(keyLow), formula.read(keyHigh))
                    : new Pair(powers.lookUp(LD, powerOffset(exponent) + 8), powers.lookUp(LD, powerOffset(exponent)));
            Pair block = exponent == BATCH ? asNumber(bytes).xor(state) : asNumber(bytes);
            accumulate(sums, 0, block.low(), key.low());
            accumulate(sums, 1, block.high(), key.high());
            accumulate(sums, 2, block.low().xor(block.high()), key.low().xor(key.high()));
        }
        return multiplier.reduce(sums[0], sums[1], sums[2]);
    }

    private static void accumulate(Pair[] sums, int index, Term word, Term key) {
        sums[index] = sums[index] == null ? CarrylessMultiplier.product(word, key)
                : new Pair(sums[index].low().xor(word.apply(CLMUL, key)), sums[index].high().xor(word.apply(CLMULH, key)));
    }

    private static Pair asNumber(Pair block) {
        return block.map(word -> word.apply(REV8)).swapped();
    }

    private void update(UnaryOperator<Pair> change) {
        Formula formula = new Formula(asm, temporaries);
        change.apply(Pair.take(formula, low, high)).putInto(low, high);
        formula.emitFor(Core.inBursts(BLOCK_INSTRUCTIONS));
    }

    private static int powerOffset(int exponent) {
        return (exponent - 1) * MessageReader.BLOCK;
    }
}
