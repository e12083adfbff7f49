// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.VectorShape.*;
import static org.rvcrypto.graal.asm.VectorUnit.*;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Vector instructions with two sources. Each row gives the unit, funct6, and what the last source may be: v a vector register, x an integer
 * register, f a floating-point register, i a signed and u an unsigned 5-bit immediate, r a 6-bit one. A name that ends in _W is the .w form.
 */
public enum VectorOp {
    VADD(OPI, 0x00, "vxi"), VSUB(OPI, 0x02, "vx"), VRSUB(OPI, 0x03, "xi"),
    VMINU(OPI, 0x04, "vx"), VMIN(OPI, 0x05, "vx"), VMAXU(OPI, 0x06, "vx"), VMAX(OPI, 0x07, "vx"),
    VAND(OPI, 0x09, "vxi"), VOR(OPI, 0x0a, "vxi"), VXOR(OPI, 0x0b, "vxi"),
    VSLL(OPI, 0x25, "vxu"), VSRL(OPI, 0x28, "vxu"), VSRA(OPI, 0x29, "vxu"),
    VNSRL(OPI, 0x2c, "vxu", NARROW), VNSRA(OPI, 0x2d, "vxu", NARROW),
    VADC(OPI, 0x10, "vxi", WITH_CARRY), VSBC(OPI, 0x12, "vx", WITH_CARRY), VMERGE(OPI, 0x17, "vxi", WITH_CARRY),
    VMADC(OPI, 0x11, "vxi", COMPARE), VMSBC(OPI, 0x13, "vx", COMPARE),
    VMSEQ(OPI, 0x18, "vxi", COMPARE), VMSNE(OPI, 0x19, "vxi", COMPARE), VMSLTU(OPI, 0x1a, "vx", COMPARE), VMSLT(OPI, 0x1b, "vx", COMPARE),
    VMSLEU(OPI, 0x1c, "vxi", COMPARE), VMSLE(OPI, 0x1d, "vxi", COMPARE), VMSGTU(OPI, 0x1e, "xi", COMPARE), VMSGT(OPI, 0x1f, "xi", COMPARE),

    VDIVU(OPM, 0x20, "vx"), VDIV(OPM, 0x21, "vx"), VREMU(OPM, 0x22, "vx"), VREM(OPM, 0x23, "vx"),
    VMULHU(OPM, 0x24, "vx"), VMUL(OPM, 0x25, "vx"), VMULHSU(OPM, 0x26, "vx"), VMULH(OPM, 0x27, "vx"),
    VMADD(OPM, 0x29, "vx"), VNMSUB(OPM, 0x2b, "vx"), VMACC(OPM, 0x2d, "vx"), VNMSAC(OPM, 0x2f, "vx"),
    VWADDU(OPM, 0x30, "vx", WIDEN), VWADD(OPM, 0x31, "vx", WIDEN), VWSUBU(OPM, 0x32, "vx", WIDEN), VWSUB(OPM, 0x33, "vx", WIDEN),
    VWADDU_W(OPM, 0x34, "vx", WIDEN_SECOND), VWADD_W(OPM, 0x35, "vx", WIDEN_SECOND),
    VWSUBU_W(OPM, 0x36, "vx", WIDEN_SECOND), VWSUB_W(OPM, 0x37, "vx", WIDEN_SECOND),
    VWMULU(OPM, 0x38, "vx", WIDEN), VWMULSU(OPM, 0x3a, "vx", WIDEN), VWMUL(OPM, 0x3b, "vx", WIDEN),
    VWMACCU(OPM, 0x3c, "vx", WIDEN_ADD), VWMACC(OPM, 0x3d, "vx", WIDEN_ADD),
    VWMACCUS(OPM, 0x3e, "x", WIDEN_ADD), VWMACCSU(OPM, 0x3f, "vx", WIDEN_ADD),

    VSADDU(OPI, 0x20, "vxi"), VSADD(OPI, 0x21, "vxi"), VSSUBU(OPI, 0x22, "vx"), VSSUB(OPI, 0x23, "vx"), VSMUL(OPI, 0x27, "vx"),
    VAADDU(OPM, 0x08, "vx"), VAADD(OPM, 0x09, "vx"), VASUBU(OPM, 0x0a, "vx"), VASUB(OPM, 0x0b, "vx"),
    VSSRL(OPI, 0x2a, "vxu"), VSSRA(OPI, 0x2b, "vxu"), VNCLIPU(OPI, 0x2e, "vxu", NARROW), VNCLIP(OPI, 0x2f, "vxu", NARROW),

    VREDSUM(OPM, 0x00, "v", REDUCE), VREDAND(OPM, 0x01, "v", REDUCE), VREDOR(OPM, 0x02, "v", REDUCE), VREDXOR(OPM, 0x03, "v", REDUCE),
    VREDMINU(OPM, 0x04, "v", REDUCE), VREDMIN(OPM, 0x05, "v", REDUCE), VREDMAXU(OPM, 0x06, "v", REDUCE), VREDMAX(OPM, 0x07, "v", REDUCE),
    VWREDSUMU(OPI, 0x30, "v", WIDEN_REDUCE), VWREDSUM(OPI, 0x31, "v", WIDEN_REDUCE),

    VMANDN(OPM, 0x18, "v", MASK_LOGIC), VMAND(OPM, 0x19, "v", MASK_LOGIC), VMOR(OPM, 0x1a, "v", MASK_LOGIC),
    VMXOR(OPM, 0x1b, "v", MASK_LOGIC), VMORN(OPM, 0x1c, "v", MASK_LOGIC), VMNAND(OPM, 0x1d, "v", MASK_LOGIC),
    VMNOR(OPM, 0x1e, "v", MASK_LOGIC), VMXNOR(OPM, 0x1f, "v", MASK_LOGIC),

    VRGATHER(OPI, 0x0c, "vxu", APART), VRGATHEREI16(OPI, 0x0e, "v", GATHER_16), VCOMPRESS(OPM, 0x17, "v", COMPRESS),
    VSLIDEUP(OPI, 0x0e, "xu", APART), VSLIDEDOWN(OPI, 0x0f, "xu"), VSLIDE1UP(OPM, 0x0e, "x", APART), VSLIDE1DOWN(OPM, 0x0f, "x"),

    VFADD(OPF, 0x00, "vf"), VFSUB(OPF, 0x02, "vf"), VFRSUB(OPF, 0x27, "f"), VFMUL(OPF, 0x24, "vf"),
    VFDIV(OPF, 0x20, "vf"), VFRDIV(OPF, 0x21, "f"), VFMIN(OPF, 0x04, "vf"), VFMAX(OPF, 0x06, "vf"),
    VFSGNJ(OPF, 0x08, "vf"), VFSGNJN(OPF, 0x09, "vf"), VFSGNJX(OPF, 0x0a, "vf"), VFMERGE(OPF, 0x17, "f", WITH_CARRY),
    VFSLIDE1UP(OPF, 0x0e, "f", APART), VFSLIDE1DOWN(OPF, 0x0f, "f"),
    VMFEQ(OPF, 0x18, "vf", COMPARE), VMFLE(OPF, 0x19, "vf", COMPARE), VMFLT(OPF, 0x1b, "vf", COMPARE),
    VMFNE(OPF, 0x1c, "vf", COMPARE), VMFGT(OPF, 0x1d, "f", COMPARE), VMFGE(OPF, 0x1f, "f", COMPARE),
    VFMADD(OPF, 0x28, "vf"), VFNMADD(OPF, 0x29, "vf"), VFMSUB(OPF, 0x2a, "vf"), VFNMSUB(OPF, 0x2b, "vf"),
    VFMACC(OPF, 0x2c, "vf"), VFNMACC(OPF, 0x2d, "vf"), VFMSAC(OPF, 0x2e, "vf"), VFNMSAC(OPF, 0x2f, "vf"),
    VFWADD(OPF, 0x30, "vf", WIDEN), VFWSUB(OPF, 0x32, "vf", WIDEN), VFWMUL(OPF, 0x38, "vf", WIDEN),
    VFWADD_W(OPF, 0x34, "vf", WIDEN_SECOND), VFWSUB_W(OPF, 0x36, "vf", WIDEN_SECOND),
    VFWMACC(OPF, 0x3c, "vf", WIDEN_ADD), VFWNMACC(OPF, 0x3d, "vf", WIDEN_ADD),
    VFWMSAC(OPF, 0x3e, "vf", WIDEN_ADD), VFWNMSAC(OPF, 0x3f, "vf", WIDEN_ADD),
    VFREDUSUM(OPF, 0x01, "v", REDUCE), VFREDOSUM(OPF, 0x03, "v", REDUCE), VFREDMIN(OPF, 0x05, "v", REDUCE), VFREDMAX(OPF, 0x07, "v", REDUCE),
    VFWREDUSUM(OPF, 0x31, "v", WIDEN_REDUCE), VFWREDOSUM(OPF, 0x33, "v", WIDEN_REDUCE),

    VANDN(OPI, 0x01, "vx", SAME, ZVKB), VROR(OPI, 0x14, "vxr", SAME, ZVKB), VROL(OPI, 0x15, "vx", SAME, ZVKB),
    VWSLL(OPI, 0x35, "vxu", WIDEN, ZVBB),
    VCLMUL(OPM, 0x0c, "vx", SAME, ZVBC), VCLMULH(OPM, 0x0d, "vx", SAME, ZVBC),
    VGHSH(CRYPTO, 0x2c, "v", SAME, ZVKG),
    VAESKF1(CRYPTO, 0x22, "u", SAME, ZVKNED), VAESKF2(CRYPTO, 0x2a, "u", SAME, ZVKNED),
    VSHA2MS(CRYPTO, 0x2d, "v", APART, ZVKNHA), VSHA2CH(CRYPTO, 0x2e, "v", APART, ZVKNHA), VSHA2CL(CRYPTO, 0x2f, "v", APART, ZVKNHA);

    final VectorUnit unit;
    final int funct6;
    final Extension provider;
    private final String forms;
    private final VectorShape shape;

    VectorOp(VectorUnit unit, int funct6, String forms) {
        this(unit, funct6, forms, SAME);
    }

    VectorOp(VectorUnit unit, int funct6, String forms, VectorShape shape) {
        this(unit, funct6, forms, shape, V);
    }

    VectorOp(VectorUnit unit, int funct6, String forms, VectorShape shape, Extension provider) {
        this.unit = unit;
        this.funct6 = funct6;
        this.forms = forms;
        this.shape = shape;
        this.provider = provider;
    }

    public boolean hasForm(char form) {
        return forms.indexOf(form) >= 0;
    }

    public VectorShape shape() {
        return shape;
    }
}
