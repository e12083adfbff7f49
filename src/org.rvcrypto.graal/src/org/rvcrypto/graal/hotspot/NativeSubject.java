// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import static org.rvcrypto.graal.asm.Abi.*;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.catalogue.selftest.Subject;
import org.rvcrypto.graal.catalogue.selftest.Trial;
import org.rvcrypto.graal.hotspot.linux.NativeCode;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;

/** Runs a kernel on this CPU for its self-test. The code comes from the same emitter and target as that in the kernel's stub. */
final class NativeSubject implements Subject, AutoCloseable {
    /** What C keeps across a call and a kernel does not. */
    private static final List<Register> SAVED = List.of(RA, S1, S2, S3, S4, S5, S6, S8, S9, S10);
    private static final byte[] ADAPTER = adapter();

    private final NativeCode code;
    private final Arena arena = Arena.ofConfined();
    private final MemorySegment arguments = arena.allocate(ValueLayout.JAVA_LONG, Trial.REGISTERS);
    private final MemorySegment data = arena.allocate(Trial.MEMORY_BYTES, Long.BYTES);

    NativeSubject(Kernel kernel) throws Unavailable {
        byte[] body = kernel.assemble().bytes();
        byte[] both = new byte[ADAPTER.length + body.length];
        System.arraycopy(ADAPTER, 0, both, 0, ADAPTER.length);
        System.arraycopy(body, 0, both, ADAPTER.length, body.length);
        code = new NativeCode(both);
    }

    /** A C function of the arguments' address and the kernel's. */
    private static byte[] adapter() {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(CpuTarget.of(Extension.RV64GC));
        int frame = SAVED.size() * Long.BYTES;
        asm.add(SP, SP, -frame);
        for (int i = 0; i < SAVED.size(); i++) {
            asm.emit(MemoryOp.SD, SAVED.get(i), SP, i * Long.BYTES);
        }
        asm.mv(T0, A1);
        List<Register> registers = List.of(A0, A1, A2, A3, A4, A5, A6, A7);
        for (int i = registers.size() - 1; i >= 0; i--) {
            asm.emit(MemoryOp.LD, registers.get(i), A0, i * Long.BYTES);
        }
        asm.jalr(RA, T0, 0);
        for (int i = 0; i < SAVED.size(); i++) {
            asm.emit(MemoryOp.LD, SAVED.get(i), SP, i * Long.BYTES);
        }
        asm.add(SP, SP, frame);
        asm.ret();
        // The kernel follows, and its constants count on this alignment.
        while (asm.position() % Long.BYTES != 0) {
            asm.emitByte(0);
        }
        return asm.close(true);
    }

    @Override
    public long address() {
        return data.address();
    }

    @Override
    public int call(long[] registers, byte[] memory, int length) {
        MemorySegment.copy(registers, 0, arguments, ValueLayout.JAVA_LONG, 0, registers.length);
        MemorySegment.copy(memory, 0, data, ValueLayout.JAVA_BYTE, 0, length);
        int result = (int) code.call(arguments.address(), code.address() + ADAPTER.length);
        MemorySegment.copy(data, ValueLayout.JAVA_BYTE, 0, memory, 0, length);
        return result;
    }

    @Override
    public void close() {
        code.close();
        arena.close();
    }
}
