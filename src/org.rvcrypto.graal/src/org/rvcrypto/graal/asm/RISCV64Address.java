// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import jdk.graal.compiler.asm.AbstractAddress;
import jdk.vm.ci.code.Register;

/** A register plus an offset of any size. */
public final class RISCV64Address extends AbstractAddress {
    private final Register base;
    private final int offset;

    public RISCV64Address(Register base, int offset) {
        this.base = base;
        this.offset = offset;
    }

    public Register base() {
        return base;
    }

    public int offset() {
        return offset;
    }
}
