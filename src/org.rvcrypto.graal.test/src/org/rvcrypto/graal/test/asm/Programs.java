// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** Short programs, run under QEMU as a kernel is. */
final class Programs {
    private Programs() {
    }

    static Machine machineWith(Extension... extensions) throws IOException, InterruptedException {
        return new Machine(new QemuCpu(Extension.onBaseline(List.of(extensions)), 256));
    }

    static Kernel.Code assemble(Consumer<RISCV64MacroAssembler> body, Extension... needs) {
        return new Kernel("program", Timing.TABLES, body, needs).assemble();
    }

    /** Runs the code that is loaded, and returns a0. */
    static long run(Machine machine, long... arguments) {
        return call(machine).run(arguments);
    }

    static KernelCall call(Machine machine) {
        return new KernelCall(machine, new KernelCall.Placement(true, 0, 0));
    }

    /** Fills with zeros, which are illegal instructions. */
    static void padTo(RISCV64MacroAssembler asm, int position) {
        while (asm.position() < position) {
            asm.emitShort(0);
        }
    }
}
