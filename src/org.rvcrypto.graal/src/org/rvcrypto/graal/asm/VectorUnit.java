// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** The families of vector instructions, each with its major opcode and the funct3 of its two register forms. */
enum VectorUnit {
    OPI(Encoding.OP_V, 0, 4), OPM(Encoding.OP_V, 2, 6), OPF(Encoding.OP_V, 1, 5), CRYPTO(Encoding.OP_V_CRYPTO, 2, 2);

    final int opcode;
    final int vectorForm;
    final int scalarForm;

    VectorUnit(int opcode, int vectorForm, int scalarForm) {
        this.opcode = opcode;
        this.vectorForm = vectorForm;
        this.scalarForm = scalarForm;
    }

    int immediateForm() {
        return this == CRYPTO ? 2 : 3;
    }
}
