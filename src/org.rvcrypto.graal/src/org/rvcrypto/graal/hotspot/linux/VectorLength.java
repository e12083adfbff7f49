// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.linux;

import java.util.OptionalInt;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.CpuReport;
import org.rvcrypto.graal.isa.Extension;

/** Reads VLEN from the CPU, as no system call gives it. */
public final class VectorLength {
    private VectorLength() {
    }

    /** Empty unless Linux itself says that vector instructions may run, and lets this process make code. */
    public static OptionalInt bits(CpuReport report) {
        if (report.vectorsOff() || !report.reported().contains(Extension.V)) {
            return OptionalInt.empty();
        }
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(report.reported()));
        asm.vlenb(Abi.A0);
        asm.ret();
        try (NativeCode code = new NativeCode(asm.close(true))) {
            return OptionalInt.of(Byte.SIZE * (int) code.call(0, 0));
        } catch (Unavailable e) {
            return OptionalInt.empty();
        }
    }
}
