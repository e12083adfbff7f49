// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.lattice.runtime.DsaSet;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** ML-DSA's polynomial of a few ones and minus ones. Its branches and addresses follow a hash that a signature shows, or would have shown. */
final class Challenge {
    private static final Sponge.Hash HASH = Sponge.Hash.SHAKE256;

    private final Workspace work;
    private final Sponge sponge;
    private final RISCV64MacroAssembler asm;

    /** Words of the frame, which last through a permutation. */
    private final int signs;
    private final int next;

    Challenge(Workspace work, Sponge sponge) {
        this.work = work;
        this.sponge = sponge;
        asm = work.asm;
        signs = work.frame.word();
        next = work.frame.word();
    }

    void sample(int polynomial, int seed, int seedBytes, int weight) {
        work.clear(polynomial, polynomial + Ring.BYTES);
        sponge.absorb(HASH, seed, seedBytes, () -> asm.li(A1, HASH.ending(0, 0)));
        sponge.permute();
        work.frame.formula(memory -> {
            memory.store(signs, memory.load(sponge.state));
            memory.store(next, memory.formula.number(Ring.DEGREE - weight));
        });
        Register bytes = A1;
        Register drawn = A2;
        Register last = A3;
        work.frame.address(bytes, sponge.state + Long.BYTES);
        Label again = asm.here();
        Label hasBytes = new Label();
        work.frame.address(drawn, sponge.state + HASH.rate);
        asm.branch(BNE, bytes, drawn, hasBytes);
        sponge.permute();
        work.frame.address(bytes, sponge.state);
        asm.bind(hasBytes);
        asm.emit(LBU, drawn, bytes, 0);
        asm.add(bytes, bytes, 1);
        asm.emit(LD, last, SP, next);
        asm.branch(BLTU, last, drawn, again);
        work.point(polynomial);
        work.frame.formula(memory -> {
            Formula formula = memory.formula;
            formula.read(bytes);
            Term chosen = formula.take(drawn).shiftAndAdd(2, formula.take(A0));
            formula.read(last).shiftAndAdd(2, formula.take(A0)).store(SW, 0, chosen.load(LW, 0));
            Term bits = memory.load(signs);
            chosen.store(SW, 0, bits.and(1).times(formula.number(DsaSet.Q - 2)).plus(1));
            memory.store(signs, bits.shiftRight(1));
            memory.store(next, formula.read(last).plus(1));
        });
        asm.li(drawn, Ring.DEGREE - 1);
        asm.branch(BNE, last, drawn, again);
    }
}
