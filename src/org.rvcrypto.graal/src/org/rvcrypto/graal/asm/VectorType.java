// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** A value of vtype. The policies start as agnostic, which lets hardware fill those elements with ones. */
public record VectorType(Sew sew, Lmul lmul, boolean tailUndisturbed, boolean maskUndisturbed) {
    public VectorType {
        if (sew.ordinal() - lmul.log2() > Sew.E64.ordinal()) {
            throw new AssemblerException(sew + " does not fit " + lmul);
        }
    }

    public static VectorType of(Sew sew, Lmul lmul) {
        return new VectorType(sew, lmul, false, false);
    }

    public VectorType keepingTail() {
        return new VectorType(sew, lmul, true, maskUndisturbed);
    }

    public VectorType keepingMaskedOff() {
        return new VectorType(sew, lmul, tailUndisturbed, true);
    }

    /** log2 of SEW / LMUL in bytes: types that agree in it have the same VLMAX. */
    int log2Ratio() {
        return sew.ordinal() - lmul.log2();
    }

    int encode() {
        return (maskUndisturbed ? 0 : 0x80) | (tailUndisturbed ? 0 : 0x40) | sew.ordinal() << 3 | lmul.log2() & 7;
    }
}
