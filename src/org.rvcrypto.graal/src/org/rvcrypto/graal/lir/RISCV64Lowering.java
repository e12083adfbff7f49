// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.core.common.memory.MemoryExtendKind;
import jdk.graal.compiler.core.riscv64.RISCV64LoweringProviderMixin;
import jdk.graal.compiler.nodes.memory.ExtendableMemoryAccess;
import jdk.graal.compiler.nodes.memory.ReadNode;

/** What this back end can do beyond what Graal assumes of RISC-V. */
public interface RISCV64Lowering extends RISCV64LoweringProviderMixin {
    @Override
    default boolean supportsFoldingExtendIntoAccess(ExtendableMemoryAccess access, MemoryExtendKind extension) {
        // An int is extended already, or by the instruction that uses it.
        return access instanceof ReadNode && access.getAccessBits() < Integer.SIZE && access.isCompatibleWithExtend(extension);
    }

    /** Without this, Graal folds no extension into a load. */
    @Override
    default boolean narrowsUseCastValue() {
        return true;
    }

    @Override
    default boolean supportsBulkZeroingOfEden() {
        return true;
    }
}
