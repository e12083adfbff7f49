// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.lir.framemap.FrameMap;
import jdk.vm.ci.code.CodeCacheProvider;
import jdk.vm.ci.code.RegisterConfig;

/**
 * From the caller's sp downwards: the return address, the caller's frame pointer, spill slots, padding to 16 bytes, outgoing arguments.
 * {@link #frameSize} leaves the first two out.
 */
public final class RISCV64FrameMap extends FrameMap {
    public static final int LINKAGE_BYTES = 16;

    public RISCV64FrameMap(CodeCacheProvider codeCache, RegisterConfig registerConfig, ReferenceMapBuilderFactory referenceMaps) {
        super(codeCache, registerConfig, referenceMaps);
        initialSpillSize = LINKAGE_BYTES;
        spillSize = LINKAGE_BYTES;
    }

    @Override
    public int currentFrameSize() {
        return alignFrameSize(spillSize + outgoingSize) - LINKAGE_BYTES;
    }

    @Override
    public int totalFrameSize() {
        return LINKAGE_BYTES + frameSize();
    }
}
