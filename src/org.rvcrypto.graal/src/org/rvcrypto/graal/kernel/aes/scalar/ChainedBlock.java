// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import java.util.List;
import java.util.function.BiFunction;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * One block for encryption in a chain. The low half holds the low nibbles of its bytes and the high half the others: those of row r and column
 * c at bit 16 r + 4 c, as in {@link BitPlanes}. So the mixing is that of {@link FixslicedMixing}, on two registers in the place of eight.
 */
final class ChainedBlock implements SlicedState {
    private static final long TOP_BITS = 0x8888888888888888L;
    private static final long EVERY_ROW = 0x0001000100010001L;

    private final RISCV64MacroAssembler asm;
    private final Block block;

    ChainedBlock(RISCV64MacroAssembler asm, RegisterPool registers) {
        this.asm = asm;
        block = registers.takeBlock();
    }

    @Override
    public List<Block> batch() {
        return List.of(block);
    }

    @Override
    public boolean hasPlanes() {
        return false;
    }

    @Override
    public void enter() {
        step((bytes, key) -> bytes.exchange(8).exchange(16).exchange(32).exchange(4).plus(load(bytes.formula(), key)));
    }

    @Override
    public void substitute() {
        step((nibbles, _) -> nibbles.substituteNibbles(true));
    }

    @Override
    public void mixAndAddKey(int drift) {
        step((nibbles, key) -> {
            Halves below = fetch(nibbles, 1, drift);
            Halves sums = nibbles.plus(below);
            return below.plus(load(nibbles.formula(), key)).plus(twice(sums)).plus(fetch(sums, 2, 2 * drift % 4));
        });
    }

    @Override
    public void leave() {
        step((nibbles, key) -> nibbles.plus(load(nibbles.formula(), key)).exchange(4).exchange(32).exchange(16).exchange(8));
    }

    private void step(BiFunction<Halves, Term, Halves> change) {
        Formula formula = new Formula(asm, Kernel.USABLE);
        change.apply(Halves.take(formula, block), formula.read(RegisterPool.KEY)).putInto(block);
        formula.emit();
    }

    private static Halves load(Formula formula, Term key) {
        return new Halves(formula, formula.load(MemoryOp.LD, key, 0), formula.load(MemoryOp.LD, key, Long.BYTES));
    }

    /** Each byte gets the one that lies so many rows and columns further on, both modulo 4. */
    private static Halves fetch(Halves nibbles, int rows, int columns) {
        Formula formula = nibbles.formula();
        long unwrapped = (0xffff >> 4 * columns) * EVERY_ROW;
        return nibbles.map(half -> {
            if (columns == 0) {
                return formula.rotateRight(half, 16 * rows);
            } else if (formula.has(Extension.ZBB)) {
                int distance = 16 * rows + 4 * columns;
                return formula.blend(unwrapped, formula.rotateRight(half, distance), formula.rotateRight(half, distance - 16));
            }
            return formula.rotateRight(formula.blend(unwrapped, formula.shiftRight(half, 4 * columns), formula.shiftLeft(half, 16 - 4 * columns)),
                    16 * rows);
        });
    }

    /** The bit that leaves the low nibble enters the high one. That which leaves the high nibble comes back as 0x1b. */
    private static Halves twice(Halves nibbles) {
        Formula formula = nibbles.formula();
        Halves tops = nibbles.map(half -> formula.and(half, TOP_BITS));
        Halves rest = nibbles.plus(tops);
        Term overflow = formula.shiftRight(tops.high(), 3);
        return new Halves(formula, formula.xor(formula.shiftAndAdd(formula.xor(rest.low(), overflow), 1, overflow), tops.high()),
                formula.shiftAndAdd(rest.high(), 1, formula.xor(formula.shiftRight(tops.low(), 3), overflow)));
    }
}
