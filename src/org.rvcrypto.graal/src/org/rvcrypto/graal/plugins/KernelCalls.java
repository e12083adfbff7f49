// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.lir.Variable;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.kernel.Contract;

/** A LIR generator that can call kernels. */
public interface KernelCalls {
    /** Returns null if the routine has no result. */
    Variable emitKernelCall(Contract routine, Value... arguments);

    /** The same on memory that may be a mapped file, and so may vanish. The VM decides what comes of that. */
    default Variable emitKernelCallOffHeap(Contract routine, Value... arguments) {
        return emitKernelCall(routine, arguments);
    }
}
