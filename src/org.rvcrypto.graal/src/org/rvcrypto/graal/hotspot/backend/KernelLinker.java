// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.plugins.KernelHost;

/** Tells the back end where the kernels are. */
public interface KernelLinker extends KernelHost {
    long address(Contract routine);

    /** The address of the code that calls the kernel in t1 on memory that may vanish. */
    long guard();

    /** The integer registers that a call may write. */
    List<Register> clobbers(Contract routine);
}
