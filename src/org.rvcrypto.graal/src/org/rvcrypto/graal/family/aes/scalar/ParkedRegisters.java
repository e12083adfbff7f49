// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.List;
import java.util.function.ObjIntConsumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** A mode's registers, which wait on the stack while the S-box needs every register but the key pointer. */
record ParkedRegisters(RISCV64MacroAssembler asm, List<Register> registers, int offset) {
    /** The size of a frame that ends with them. */
    int frameBytes() {
        return offset + Long.BYTES * registers.size() + 15 & -16;
    }

    void park() {
        forEach((register, place) -> asm.emit(MemoryOp.SD, register, Abi.SP, place));
    }

    void fetch() {
        forEach((register, place) -> asm.emit(MemoryOp.LD, register, Abi.SP, place));
    }

    void wipe() {
        forEach((_, place) -> asm.emit(MemoryOp.SD, Abi.ZERO, Abi.SP, place));
    }

    private void forEach(ObjIntConsumer<Register> code) {
        for (int i = 0; i < registers.size(); i++) {
            code.accept(registers.get(i), offset + Long.BYTES * i);
        }
    }
}
