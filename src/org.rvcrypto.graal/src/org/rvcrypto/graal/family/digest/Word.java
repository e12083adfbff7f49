// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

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
