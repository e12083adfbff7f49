// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.kernel.Kernel;

/** Hands out the homes of values that outlive a {@link Formula}, such as those of a loop. Caller-saved registers come first. */
public final class Registers {
    /** These are never handed out, so any step may write them. */
    public static final List<Register> SCRATCH = List.of(T0, T1, T2, T3);

    private final List<Register> free = new ArrayList<>(Kernel.USABLE);

    public Registers(List<Register> reserved) {
        free.removeAll(reserved);
        free.removeAll(SCRATCH);
    }

    public int remaining() {
        return free.size();
    }

    public Register take() {
        if (free.isEmpty()) {
            throw new AssemblerException("a kernel keeps more values than there are registers");
        }
        return free.removeFirst();
    }

    public List<Register> take(int count) {
        return Stream.generate(this::take).limit(count).toList();
    }
}
