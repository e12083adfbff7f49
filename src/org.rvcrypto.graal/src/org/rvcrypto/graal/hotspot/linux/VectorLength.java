// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.OptionalInt;
import jdk.internal.misc.Unsafe;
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
    @SuppressWarnings("restricted")
    public static OptionalInt bits(CpuReport report) {
        if (report.vectorsOff() || !report.reported().contains(Extension.V)) {
            return OptionalInt.empty();
        }
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(report.reported()));
        asm.vlenb(Abi.A0);
        asm.ret();
        int pageSize = Unsafe.getUnsafe().pageSize();
        MemorySegment page = Arena.global().allocate(pageSize, pageSize).copyFrom(MemorySegment.ofArray(asm.close(true)));
        if (Syscalls.mprotect(page.address(), pageSize, Syscalls.READ_EXECUTE) != 0
                || Syscalls.flushInstructionCache(page.address(), page.address() + pageSize) != 0) {
            return OptionalInt.empty();
        }
        try {
            int bytes = (int) Linker.nativeLinker().downcallHandle(page, FunctionDescriptor.of(ValueLayout.JAVA_INT)).invokeExact();
            return OptionalInt.of(Byte.SIZE * bytes);
        } catch (Throwable e) {
            throw new IllegalStateException("vlenb could not be read", e);
        }
    }
}
