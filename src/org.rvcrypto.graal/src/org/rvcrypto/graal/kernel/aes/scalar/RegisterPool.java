// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.kernel.Kernel;

/** Divides the registers between a mode and its cipher. Caller-saved ones are handed out first. */
final class RegisterPool {
    /** Any step may write these, so they carry nothing from one step to the next. */
    static final List<Register> SCRATCH = List.of(T0, T1, T2, T3);
    /** The schedule's address in every routine. The register belongs to the cipher. */
    static final Register KEY = A2;

    private final List<Register> reserved;
    private final List<Register> free = new ArrayList<>(Kernel.USABLE);

    RegisterPool(List<Register> reserved) {
        this.reserved = reserved;
        free.removeAll(reserved);
        free.removeAll(SCRATCH);
        free.remove(KEY);
    }

    /** What the cipher must leave as it found it. */
    List<Register> reserved() {
        return reserved;
    }

    int remaining() {
        return free.size();
    }

    Register take() {
        return free.removeFirst();
    }

    List<Register> take(int count) {
        return Stream.generate(this::take).limit(count).toList();
    }

    Block takeBlock() {
        return new Block(take(), take());
    }

    List<Block> takeBlocks(int count) {
        return Stream.generate(this::takeBlock).limit(count).toList();
    }
}
