// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Moves a {@link Block} to or from memory, in pieces as wide as the address is known to be aligned. Writes the scratch registers. */
enum Access {
    BYTES(1), INTS(4), LONGS(8),
    /** Branches on the base modulo 4, and takes the widest pieces that then fit. Offsets must be multiples of 4. */
    ANY(4);

    /** So many bytes of a half of the block, from this one on. */
    private record Piece(int within, int size) {
    }

    private static final Map<Integer, MemoryOp> LOADS = Map.of(1, LBU, 2, LHU, 4, LWU, 8, LD);
    private static final Map<Integer, MemoryOp> STORES = Map.of(1, SB, 2, SH, 4, SW, 8, SD);

    private final int widest;

    Access(int widest) {
        this.widest = widest;
    }

    void load(RISCV64MacroAssembler asm, Block block, Register base, int offset) {
        divide(asm, base, pieces -> read(asm, pieces, block, base, index -> offset + index, false));
    }

    void xor(RISCV64MacroAssembler asm, Block block, Register base, int offset) {
        divide(asm, base, pieces -> read(asm, pieces, block, base, index -> offset + index, true));
    }

    /** Takes the piece that starts at each byte of the block from an offset of its own, which must be aligned for it. */
    void gather(RISCV64MacroAssembler asm, Block block, Register base, IntUnaryOperator offsets) {
        read(asm, pieces(0), block, base, offsets, false);
    }

    void store(RISCV64MacroAssembler asm, Block block, Register base, int offset) {
        divide(asm, base, pieces -> write(asm, pieces, block, base, offset));
    }

    private void divide(RISCV64MacroAssembler asm, Register base, Consumer<List<Piece>> move) {
        if (asm.has(Extension.FAST_MISALIGNED)) {
            move.accept(LONGS.pieces(0));
        } else if (this == ANY) {
            byRemainder(asm, base, remainder -> move.accept(pieces(remainder)));
        } else {
            move.accept(pieces(0));
        }
    }

    private static void byRemainder(RISCV64MacroAssembler asm, Register base, IntConsumer code) {
        Label odd = new Label();
        Label two = new Label();
        Label three = new Label();
        Label joined = new Label();
        asm.emit(ANDI, T0, base, 1);
        asm.emit(ANDI, T1, base, 2);
        asm.branch(BNE, T0, ZERO, odd);
        asm.branch(BNE, T1, ZERO, two);
        code.accept(0);
        asm.jmp(joined);
        asm.bind(two);
        code.accept(2);
        asm.jmp(joined);
        asm.bind(odd);
        asm.branch(BNE, T1, ZERO, three);
        code.accept(1);
        asm.jmp(joined);
        asm.bind(three);
        code.accept(3);
        asm.bind(joined);
    }

    /** For a block that starts so many bytes past an aligned address. */
    private List<Piece> pieces(int remainder) {
        List<Piece> pieces = new ArrayList<>();
        int within = 0;
        while (within < 8) {
            int size = Math.min(Integer.lowestOneBit(remainder + within | widest), Integer.highestOneBit(8 - within));
            pieces.add(new Piece(within, size));
            within += size;
        }
        return pieces;
    }

    private static void read(RISCV64MacroAssembler asm, List<Piece> pieces, Block block, Register base, IntUnaryOperator offsets, boolean add) {
        Formula formula = new Formula(asm, Registers.SCRATCH);
        Term address = formula.read(base);
        Pair sum = add ? block.in(formula) : null;
        for (Piece piece : pieces) {
            IntFunction<Term> part = half -> address.load(LOADS.get(piece.size), offsets.applyAsInt(half + piece.within)).shiftLeft(8 * piece.within);
            Pair parts = new Pair(part.apply(0), part.apply(Long.BYTES));
            sum = sum == null ? parts : sum.xor(parts);
        }
        block.set(sum);
        formula.emit();
    }

    private static void write(RISCV64MacroAssembler asm, List<Piece> pieces, Block block, Register base, int offset) {
        Formula formula = new Formula(asm, Registers.SCRATCH);
        for (Piece piece : pieces) {
            formula.read(base).store(STORES.get(piece.size), offset + piece.within, formula.read(block.low()).shiftRight(8 * piece.within));
            formula.read(base).store(STORES.get(piece.size), offset + 8 + piece.within, formula.read(block.high()).shiftRight(8 * piece.within));
        }
        formula.emit();
    }
}
