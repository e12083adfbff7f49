// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * Turns four blocks into eight bit planes and back, in place. Plane p holds bit p of all 64 bytes: that of row r, column c and block j
 * at position 16 r + 4 c + j. Writes the scratch registers.
 *
 * <p>Number a bit by its register and its position: (j1 j0 c1; c0 r1 r0 p2 p1 p0) must become (p1 p0 p2; r1 r0 c1 c0 j1 j0).
 * Each of six exchanges swaps one digit of the register with one of the position.
 */
final class BitPlanes {
    /** The weights of the two digits. */
    private record Exchange(int registers, int positions) {
    }

    private static final List<Exchange> EXCHANGES = List.of(
            new Exchange(1, 8), new Exchange(1, 16), new Exchange(1, 32), new Exchange(1, 4), new Exchange(2, 1), new Exchange(4, 2));

    private final RISCV64MacroAssembler asm;
    private final List<Register> halves;
    private final Register mask;

    BitPlanes(RISCV64MacroAssembler asm, List<Block> batch, Register mask) {
        this.asm = asm;
        this.halves = batch.stream().flatMap(block -> Stream.of(block.low(), block.high())).toList();
        this.mask = mask;
    }

    /** By the number of their bit. */
    List<Register> planes() {
        return IntStream.range(0, 8).mapToObj(bit -> halves.get(bit % 4 * 2 + bit / 4)).toList();
    }

    void slice() {
        EXCHANGES.forEach(this::exchange);
    }

    void unslice() {
        EXCHANGES.reversed().forEach(this::exchange);
    }

    /** Runs of so many ones and as many zeros in turn, with ones at the bottom. */
    static long stripes(int width) {
        return Long.divideUnsigned(-1L, (1L << width) + 1);
    }

    /** Swaps the bits of {@code lower} that the mask selects with those of {@code upper} that lie a distance higher. */
    static void swap(Strands.Strand strand, Register upper, Register lower, int distance, Register mask, Register difference) {
        strand.then(SRLI, difference, upper, distance).then(XOR, difference, difference, lower).then(AND, difference, difference, mask);
        strand.then(XOR, lower, lower, difference).then(SLLI, difference, difference, distance).then(XOR, upper, upper, difference);
    }

    private void exchange(Exchange exchange) {
        asm.load(LD, mask, asm.constant(stripes(exchange.positions())));
        Strands strands = new Strands(asm);
        Iterator<Register> scratch = RegisterPool.SCRATCH.iterator();
        for (int i = 0; i < halves.size(); i++) {
            if ((i & exchange.registers()) == 0) {
                swap(strands.add(), halves.get(i), halves.get(i + exchange.registers()), exchange.positions(), mask, scratch.next());
            }
        }
        strands.emit(RegisterPool.SCRATCH.size());
    }
}
