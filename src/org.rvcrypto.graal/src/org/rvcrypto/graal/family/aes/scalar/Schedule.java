// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.UnaryOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Finds round keys in the JDK's schedule. They are numbered in the order of their use, from 0 to the number of rounds. */
record Schedule(RISCV64MacroAssembler asm, boolean encrypt) {
    static final int MOST_ROUNDS = 14;
    /** The schedule's address in every routine. The register belongs to the cipher. */
    static final Register KEY = Abi.A2;

    void loadWordCount(Register words) {
        asm.emit(LW, words, KEY, -4);
    }

    void findEnd(Register end, Register words) {
        if (asm.has(Extension.ZBA)) {
            asm.emit(SH2ADD, end, words, KEY);
        } else {
            asm.emit(SLLI, end, words, 2);
            asm.emit(ADD, end, end, KEY);
        }
    }

    /** The offset of the first round key from the start. The others follow it, but for the last one of decryption, which is at 0. */
    int first() {
        return encrypt ? 0 : 16;
    }

    /** The offset from the end of the round key that so many more follow. */
    int fromEnd(int following) {
        return first() - 16 * (following + 1);
    }

    void loadFirst(Block key) {
        load(key, KEY, first());
    }

    void loadFromEnd(Block key, Register end, int following) {
        if (!encrypt && following == 0) {
            load(key, KEY, 0);
        } else {
            load(key, end, fromEnd(following));
        }
    }

    /** Turns four big-endian words into bytes in order. */
    private void load(Block key, Register base, int offset) {
        if (!asm.has(Extension.ZBB) && !asm.has(Extension.ZBKB)) {
            Access.BYTES.gather(asm, key, base, index -> offset + (index ^ 3));
            return;
        }
        if (asm.has(Extension.FAST_MISALIGNED)) {
            Access.LONGS.load(asm, key, base, offset);
            asm.emit(RORI, key.low(), key.low(), 32);
            asm.emit(RORI, key.high(), key.high(), 32);
        } else {
            Access.INTS.gather(asm, key, base, index -> offset + (index ^ 4));
        }
        asm.emit(REV8, key.low(), key.low());
        asm.emit(REV8, key.high(), key.high());
    }
}
