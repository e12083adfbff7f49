// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import jdk.graal.compiler.core.common.spi.ForeignCallSignature;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.options.OptionValues;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;
import org.rvcrypto.graal.nodes.ArrayKernelNode;

/** The stubs of the array routines. Under -Drvcrypto.count=true they count their calls, beside the other kernels. */
final class ArrayStubs {
    private static final String COUNTERS = "rvcrypto.counters";

    private ArrayStubs() {
    }

    static ForeignCallSignature signature(ArrayRoutine routine) {
        return new ForeignCallSignature("rvcrypto_" + routine.stubName(), routine.resultType(), routine.parameterTypes());
    }

    static void register(OptionValues options, HotSpotProviders providers, CpuTarget cpu) {
        for (ArrayRoutine routine : ArrayRoutine.values()) {
            long counter = Boolean.getBoolean("rvcrypto.count") ? newCounter(routine) : 0;
            KernelStub.register(options, providers, signature(routine), routine.stubName(),
                    arguments -> new ArrayKernelNode(routine, counting(routine.bestFor(cpu), counter), arguments));
        }
    }

    private static Kernel counting(Kernel kernel, long counter) {
        return counter == 0 ? kernel : new Kernel(kernel.name(), kernel.needs(), kernel.timing(), asm -> {
            asm.li(Abi.T0, counter);
            asm.li(Abi.T1, 1);
            asm.emit(AtomicOp.AMOADD, Long.SIZE, AtomicOp.Ordering.RELAXED, Abi.ZERO, Abi.T1, Abi.T0);
            kernel.emit(asm);
        });
    }

    private static long newCounter(ArrayRoutine routine) {
        long address = Arena.global().allocate(ValueLayout.JAVA_LONG).address();
        System.getProperties().merge(COUNTERS, routine.stubName() + "=" + address, (known, added) -> known + "," + added);
        return address;
    }
}
