// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import java.util.List;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The unit of a digest's state, in arrays of them. */
enum Word {
    INT(Integer.SIZE, MemoryOp.LW, MemoryOp.SW), LONG(Long.SIZE, MemoryOp.LD, MemoryOp.SD);

    final int bits;
    final int bytes;
    private final MemoryOp load;
    private final MemoryOp store;

    Word(int bits, MemoryOp load, MemoryOp store) {
        this.bits = bits;
        this.bytes = bits / Byte.SIZE;
        this.load = load;
        this.store = store;
    }

    Term load(Term array, int index) {
        return array.load(load, index * bytes);
    }

    /** Of the whole array, into these registers. */
    void load(Term array, List<Register> homes) {
        array.formula().set(homes, IntStream.range(0, homes.size()).mapToObj(i -> load(array, i)).toList());
    }

    /** Adds the terms to the array. The sums stay in these registers too. */
    void accumulate(Term array, List<Term> terms, List<Register> homes) {
        for (int i = 0; i < homes.size(); i++) {
            Term sum = terms.get(i).plus(load(array, i));
            store(array, i, sum);
            array.formula().set(homes.get(i), sum);
        }
    }

    Term lookUp(Term table, int index) {
        return table.lookUp(load, index * bytes);
    }

    void store(Term array, int index, Term value) {
        array.store(store, index * bytes, value);
    }

    Term loadBigEndian(Term array, int index) {
        return array.loadBigEndian(bits, index * bytes);
    }

    /** What {@link #loadBigEndian} asks of an address. */
    int bigEndianAlignment(RISCV64MacroAssembler asm) {
        return asm.has(Extension.ZBB) ? bytes : 1;
    }
}
