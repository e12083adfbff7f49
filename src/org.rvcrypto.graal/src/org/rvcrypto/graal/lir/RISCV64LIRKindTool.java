// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.spi.LIRKindTool;
import jdk.vm.ci.riscv64.RISCV64Kind;

/** The machine kind of each type of value. */
final class RISCV64LIRKindTool implements LIRKindTool {
    private final RISCV64Kind compressedReference;

    RISCV64LIRKindTool(RISCV64Kind compressedReference) {
        this.compressedReference = compressedReference;
    }

    @Override
    public LIRKind getIntegerKind(int bits) {
        return LIRKind.value(bits > 32 ? RISCV64Kind.QWORD : bits > 16 ? RISCV64Kind.DWORD : bits > 8 ? RISCV64Kind.WORD : RISCV64Kind.BYTE);
    }

    @Override
    public LIRKind getFloatingKind(int bits) {
        return LIRKind.value(bits == Float.SIZE ? RISCV64Kind.SINGLE : RISCV64Kind.DOUBLE);
    }

    @Override
    public LIRKind getWordKind() {
        return getIntegerKind(Long.SIZE);
    }

    @Override
    public LIRKind getNarrowPointerKind() {
        return getIntegerKind(Integer.SIZE);
    }

    @Override
    public LIRKind getObjectKind() {
        return LIRKind.reference(RISCV64Kind.QWORD);
    }

    @Override
    public LIRKind getNarrowOopKind() {
        return LIRKind.compressedReference(compressedReference);
    }
}
