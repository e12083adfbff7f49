// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** An instruction that cannot be encoded, that the specification reserves, or that the target lacks. */
public final class AssemblerException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public AssemblerException(String message) {
        super(message);
    }
}
