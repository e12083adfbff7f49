// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.VectorShape.*;
import static org.rvcrypto.graal.asm.VectorUnit.*;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import org.rvcrypto.graal.runtime.isa.Extension;

/** Vector instructions with one vector source. Each row gives the unit, funct6, and the selector that stands in the vs1 field. */
public enum VectorUnaryOp {
    VZEXT_VF8(OPM, 0x12, 2, EXTEND_8, V), VZEXT_VF4(OPM, 0x12, 4, EXTEND_4, V), VZEXT_VF2(OPM, 0x12, 6, EXTEND_2, V),
    VSEXT_VF8(OPM, 0x12, 3, EXTEND_8, V), VSEXT_VF4(OPM, 0x12, 5, EXTEND_4, V), VSEXT_VF2(OPM, 0x12, 7, EXTEND_2, V),
    VMSBF_M(OPM, 0x14, 1, MASK_SCAN, V), VMSOF_M(OPM, 0x14, 2, MASK_SCAN, V), VMSIF_M(OPM, 0x14, 3, MASK_SCAN, V),
    VIOTA_M(OPM, 0x14, 16, IOTA, V),

    VFCVT_XU_F_V(OPF, 0x12, 0, SAME, V), VFCVT_X_F_V(OPF, 0x12, 1, SAME, V),
    VFCVT_F_XU_V(OPF, 0x12, 2, SAME, V), VFCVT_F_X_V(OPF, 0x12, 3, SAME, V),
    VFCVT_RTZ_XU_F_V(OPF, 0x12, 6, SAME, V), VFCVT_RTZ_X_F_V(OPF, 0x12, 7, SAME, V),
    VFWCVT_XU_F_V(OPF, 0x12, 8, WIDEN, V), VFWCVT_X_F_V(OPF, 0x12, 9, WIDEN, V),
    VFWCVT_F_XU_V(OPF, 0x12, 10, WIDEN, V), VFWCVT_F_X_V(OPF, 0x12, 11, WIDEN, V), VFWCVT_F_F_V(OPF, 0x12, 12, WIDEN, V),
    VFWCVT_RTZ_XU_F_V(OPF, 0x12, 14, WIDEN, V), VFWCVT_RTZ_X_F_V(OPF, 0x12, 15, WIDEN, V),
    VFNCVT_XU_F_W(OPF, 0x12, 16, NARROW, V), VFNCVT_X_F_W(OPF, 0x12, 17, NARROW, V),
    VFNCVT_F_XU_W(OPF, 0x12, 18, NARROW, V), VFNCVT_F_X_W(OPF, 0x12, 19, NARROW, V),
    VFNCVT_F_F_W(OPF, 0x12, 20, NARROW, V), VFNCVT_ROD_F_F_W(OPF, 0x12, 21, NARROW, V),
    VFNCVT_RTZ_XU_F_W(OPF, 0x12, 22, NARROW, V), VFNCVT_RTZ_X_F_W(OPF, 0x12, 23, NARROW, V),
    VFSQRT_V(OPF, 0x13, 0, SAME, V), VFRSQRT7_V(OPF, 0x13, 4, SAME, V), VFREC7_V(OPF, 0x13, 5, SAME, V), VFCLASS_V(OPF, 0x13, 16, SAME, V),

    VBREV8_V(OPM, 0x12, 8, SAME, ZVKB), VREV8_V(OPM, 0x12, 9, SAME, ZVKB), VBREV_V(OPM, 0x12, 10, SAME, ZVBB),
    VCLZ_V(OPM, 0x12, 12, SAME, ZVBB), VCTZ_V(OPM, 0x12, 13, SAME, ZVBB), VCPOP_V(OPM, 0x12, 14, SAME, ZVBB),

    VGMUL_VV(CRYPTO, 0x28, 17, SAME, ZVKG),
    VAESDM_VV(CRYPTO, 0x28, 0, SAME, ZVKNED), VAESDF_VV(CRYPTO, 0x28, 1, SAME, ZVKNED),
    VAESEM_VV(CRYPTO, 0x28, 2, SAME, ZVKNED), VAESEF_VV(CRYPTO, 0x28, 3, SAME, ZVKNED),
    VAESDM_VS(CRYPTO, 0x29, 0, BROADCAST, ZVKNED), VAESDF_VS(CRYPTO, 0x29, 1, BROADCAST, ZVKNED),
    VAESEM_VS(CRYPTO, 0x29, 2, BROADCAST, ZVKNED), VAESEF_VS(CRYPTO, 0x29, 3, BROADCAST, ZVKNED),
    VAESZ_VS(CRYPTO, 0x29, 7, BROADCAST, ZVKNED);

    final VectorUnit unit;
    final int funct6;
    final int selector;
    final VectorShape shape;
    final Extension provider;

    VectorUnaryOp(VectorUnit unit, int funct6, int selector, VectorShape shape, Extension provider) {
        this.unit = unit;
        this.funct6 = funct6;
        this.selector = selector;
        this.shape = shape;
        this.provider = provider;
    }

    /** Whether it converts between integers of SEW bits and floats of twice as many. */
    boolean convertsNarrowIntegers() {
        return switch (this) {
            case VFWCVT_F_XU_V, VFWCVT_F_X_V, VFNCVT_XU_F_W, VFNCVT_X_F_W, VFNCVT_RTZ_XU_F_W, VFNCVT_RTZ_X_F_W -> true;
            default -> false;
        };
    }
}
