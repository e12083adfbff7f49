// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** The vector registers, which JVMCI does not know. A register also names the group that starts at it. */
public enum VectorRegister {
    V0, V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15,
    V16, V17, V18, V19, V20, V21, V22, V23, V24, V25, V26, V27, V28, V29, V30, V31;

    private static final VectorRegister[] ALL = values();

    public VectorRegister plus(int distance) {
        return ALL[ordinal() + distance];
    }
}
