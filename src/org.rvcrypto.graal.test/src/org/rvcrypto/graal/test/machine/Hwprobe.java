// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.machine;

import static org.junit.Assert.assertEquals;
import static org.rvcrypto.graal.asm.Abi.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.CpuReport;

/** The riscv_hwprobe system call, as QEMU answers it. */
public final class Hwprobe {
    private static final int SYSTEM_CALL = 258;
    private static final int PAIR_BYTES = 2 * Long.BYTES;

    private Hwprobe() {
    }

    /** The value of each of {@link CpuReport#KEYS} that QEMU knows. Replaces the machine's code. */
    public static Map<Long, Long> ask(Machine machine) {
        machine.load(new Kernel("hwprobe", Timing.CONSTANT, asm -> {
            asm.li(A7, SYSTEM_CALL);
            asm.ecall();
            asm.emit(ImmediateOp.ADDIW, A0, A0, 0);
        }).assemble());
        ByteBuffer question = ByteBuffer.allocate(CpuReport.KEYS.size() * PAIR_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        CpuReport.KEYS.forEach(key -> question.putLong(key).putLong(0));
        KernelCall call = new KernelCall(machine, new KernelCall.Placement(true, 0, 0));
        KernelCall.Region pairs = call.array(question.array(), Long.BYTES, true);
        assertEquals("the status of hwprobe", 0, call.run(pairs.address(), CpuReport.KEYS.size(), 0, 0, 0));

        Map<Long, Long> known = new HashMap<>();
        for (ByteBuffer answer = ByteBuffer.wrap(pairs.bytes()).order(ByteOrder.LITTLE_ENDIAN); answer.hasRemaining();) {
            known.put(answer.getLong(), answer.getLong());
        }
        known.remove(-1L);
        return known;
    }
}
