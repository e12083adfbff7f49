// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Encoding.OP_V;
import static org.rvcrypto.graal.asm.Encoding.integer;
import static org.rvcrypto.graal.asm.Masking.MASKED;
import static org.rvcrypto.graal.asm.Masking.UNMASKED;

import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * V and the vector crypto extensions. Operands are checked against the vtype in force. The sources always come as vs2, then vs1 or the
 * scalar, also in the multiply-adds, where assembly language swaps them.
 */
public abstract class RISCV64VectorAssembler extends RISCV64BranchAssembler {
    private static final int CONFIGURE = 7;
    private static final int MOVE = 0x17;
    private static final int SCALAR_MOVE = 0x10;
    private static final int WHOLE_REGISTERS = 0x08;
    private static final int MASK_BITS = 0x0b;
    private static final int CSR_VLENB = 0xc22;

    protected RISCV64VectorAssembler(CpuTarget target) {
        super(target);
    }

    /** With the zero register as length, vl becomes VLMAX if rd is a real register. Otherwise vl stays, and so must SEW / LMUL. */
    public final void vsetvli(Register rd, Register length, VectorType type) {
        configure(rd, length, type.encode(), type);
    }

    public final void vsetivli(Register rd, int length, VectorType type) {
        configure(rd, Encoding.unsigned(length, 5), 0xc00 | type.encode(), type);
    }

    /** Takes vtype from a register; the caller says what that holds. */
    public final void vsetvl(Register rd, Register length, Register typeRegister, VectorType type) {
        configure(rd, length, 0x800 | integer(typeRegister), type);
    }

    private void configure(Register rd, Register length, int field, VectorType type) {
        if (rd.equals(Abi.ZERO) && length.equals(Abi.ZERO)) {
            vectorType.requireSameVlmax(type);
        }
        configure(rd, integer(length), field, type);
    }

    private void configure(Register rd, int length, int field, VectorType type) {
        require("vsetvl", Extension.V);
        instruction(Encoding.formatI(OP_V, CONFIGURE, integer(rd), length, field), rd);
        vectorType.set(type);
    }

    /** Reads VLEN / 8. */
    public final void vlenb(Register rd) {
        require("vlenb", Extension.V);
        emit(CsrOp.CSRRS, rd, CSR_VLENB, Abi.ZERO);
    }

    public final void emit(VectorOp op, VectorRegister vd, VectorRegister vs2, VectorRegister vs1) {
        emit(op, vd, vs2, vs1, defaultMasking(op));
    }

    public final void emit(VectorOp op, VectorRegister vd, VectorRegister vs2, VectorRegister vs1, Masking masking) {
        check(op, op.hasForm('v'), masking, vd, vs2, vs1);
        vector(op.unit, op.unit.vectorForm, op.funct6, masking, vd.ordinal(), vs1.ordinal(), vs2.ordinal());
    }

    public final void emit(VectorOp op, VectorRegister vd, VectorRegister vs2, Register rs1) {
        emit(op, vd, vs2, rs1, defaultMasking(op));
    }

    public final void emit(VectorOp op, VectorRegister vd, VectorRegister vs2, Register rs1, Masking masking) {
        check(op, op.hasForm('x') || op.hasForm('f'), masking, vd, vs2, null);
        vector(op.unit, op.unit.scalarForm, op.funct6, masking, vd.ordinal(), Encoding.number(rs1, op.hasForm('f')), vs2.ordinal());
    }

    public final void emit(VectorOp op, VectorRegister vd, VectorRegister vs2, int immediate) {
        emit(op, vd, vs2, immediate, defaultMasking(op));
    }

    public final void emit(VectorOp op, VectorRegister vd, VectorRegister vs2, int immediate, Masking masking) {
        check(op, op.hasForm('i') || op.hasForm('u') || op.hasForm('r'), masking, vd, vs2, null);
        int field = op.hasForm('i') ? Encoding.signed(immediate, 5) : Encoding.unsigned(immediate, op.hasForm('r') ? 6 : 5);
        vector(op.unit, op.unit.immediateForm(), op.funct6 | field >> 5, masking, vd.ordinal(), field & 31, vs2.ordinal());
    }

    public final void emit(VectorUnaryOp op, VectorRegister vd, VectorRegister vs2) {
        emit(op, vd, vs2, UNMASKED);
    }

    public final void emit(VectorUnaryOp op, VectorRegister vd, VectorRegister vs2, Masking masking) {
        op.shape.check(typeFor(op, op.unit, op.provider, masking), masking, vd, vs2, null);
        vector(op.unit, op.unit.vectorForm, op.funct6, masking, vd.ordinal(), op.selector, vs2.ordinal());
    }

    /** vmv.v.v */
    public final void vmv(VectorRegister vd, VectorRegister source) {
        VectorShape.SAME.check(type("vmv"), UNMASKED, vd, source, null);
        vector(VectorUnit.OPI, VectorUnit.OPI.vectorForm, MOVE, UNMASKED, vd.ordinal(), source.ordinal(), 0);
    }

    /** vmv.v.x or vfmv.v.f */
    public final void vmv(VectorRegister vd, Register source) {
        VectorShape.SAME.check(type("vmv"), UNMASKED, vd, null, null);
        VectorUnit unit = unitFor(source, VectorUnit.OPI);
        vector(unit, unit.scalarForm, MOVE, UNMASKED, vd.ordinal(), source.encoding, 0);
    }

    /** vmv.v.i */
    public final void vmv(VectorRegister vd, int immediate) {
        VectorShape.SAME.check(type("vmv"), UNMASKED, vd, null, null);
        vector(VectorUnit.OPI, VectorUnit.OPI.immediateForm(), MOVE, UNMASKED, vd.ordinal(), Encoding.signed(immediate, 5), 0);
    }

    /** vmv.s.x or vfmv.s.f: the other elements of the register count as its tail. */
    public final void vmvToFirst(VectorRegister vd, Register source) {
        VectorUnit unit = unitFor(source, VectorUnit.OPM);
        vector(unit, unit.scalarForm, SCALAR_MOVE, UNMASKED, vd.ordinal(), source.encoding, 0);
    }

    /** vmv.x.s, which sign-extends, or vfmv.f.s */
    public final void vmvFromFirst(Register rd, VectorRegister source) {
        toScalar(unitFor(rd, VectorUnit.OPM), rd, 0, source, UNMASKED);
    }

    public final void vcpop(Register rd, VectorRegister mask, Masking masking) {
        integer(rd);
        toScalar(VectorUnit.OPM, rd, 16, mask, masking);
    }

    public final void vfirst(Register rd, VectorRegister mask, Masking masking) {
        integer(rd);
        toScalar(VectorUnit.OPM, rd, 17, mask, masking);
    }

    public final void vid(VectorRegister vd, Masking masking) {
        VectorShape.SAME.check(type("vid"), masking, vd, null, null);
        vector(VectorUnit.OPM, VectorUnit.OPM.vectorForm, 0x14, masking, vd.ordinal(), 17, 0);
    }

    /** vmv1r.v to vmv8r.v. They ignore vl, but trap while vtype is still illegal, as it may be after any system call. */
    public final void vmvWhole(int registers, VectorRegister vd, VectorRegister source) {
        type("vmvr");
        checkWhole(registers, vd);
        checkWhole(registers, source);
        vector(VectorUnit.OPI, VectorUnit.OPI.immediateForm(), 0x27, UNMASKED, vd.ordinal(), registers - 1, source.ordinal());
    }

    /** vle8.v to vle64.v. The address must be a multiple of the element size, or real boards raise SIGBUS. */
    public final void vle(Sew width, VectorRegister vd, Register base) {
        vload(VectorAccess.unit(width), vd, base);
    }

    public final void vse(Sew width, VectorRegister source, Register base) {
        vstore(VectorAccess.unit(width), source, base);
    }

    public final void vload(VectorAccess access, VectorRegister vd, Register base) {
        instruction(access.encode(false, type("a vector load"), vd, base));
    }

    public final void vstore(VectorAccess access, VectorRegister source, Register base) {
        instruction(access.encode(true, type("a vector store"), source, base));
    }

    /** vl1re8.v to vl8re64.v, which ignore vl and vtype. */
    public final void vloadWhole(int registers, Sew width, VectorRegister vd, Register base) {
        checkWhole(registers, vd);
        unitStride(Encoding.LOAD_FP, width, registers, WHOLE_REGISTERS, vd, base);
    }

    /** vs1r.v to vs8r.v, which ignore vl and vtype and store bytes. */
    public final void vstoreWhole(int registers, VectorRegister source, Register base) {
        checkWhole(registers, source);
        unitStride(Encoding.STORE_FP, Sew.E8, registers, WHOLE_REGISTERS, source, base);
    }

    public final void vlm(VectorRegister vd, Register base) {
        type("vlm");
        unitStride(Encoding.LOAD_FP, Sew.E8, 1, MASK_BITS, vd, base);
    }

    public final void vsm(VectorRegister source, Register base) {
        type("vsm");
        unitStride(Encoding.STORE_FP, Sew.E8, 1, MASK_BITS, source, base);
    }

    private void unitStride(int opcode, Sew width, int registers, int variant, VectorRegister data, Register base) {
        instruction(Encoding.formatV(opcode, width.memoryWidth(), registers - 1 << 3, UNMASKED, data.ordinal(), integer(base), variant));
    }

    private void toScalar(VectorUnit unit, Register rd, int selector, VectorRegister source, Masking masking) {
        type("a move to a scalar");
        writes(rd);
        vector(unit, unit.vectorForm, SCALAR_MOVE, masking, rd.encoding, selector, source.ordinal());
    }

    private void vector(VectorUnit unit, int funct3, int funct6, Masking masking, int vd, int source1, int vs2) {
        instruction(Encoding.formatV(unit.opcode, funct3, funct6, masking, vd, source1, vs2));
    }

    private void checkWhole(int registers, VectorRegister first) {
        require("a whole-register instruction", Extension.V);
        if (Integer.bitCount(registers) != 1 || registers > 8 || first.ordinal() % registers != 0) {
            throw new AssemblerException(first + " cannot start a group of " + registers + " registers");
        }
    }

    private void check(VectorOp op, boolean formExists, Masking masking, VectorRegister vd, VectorRegister vs2, VectorRegister vs1) {
        if (!formExists || op.shape() == VectorShape.WITH_CARRY && masking == UNMASKED) {
            throw new AssemblerException(op + " has no such form");
        }
        op.shape().check(typeFor(op, op.unit, op.provider, masking), masking, vd, vs2, vs1);
    }

    private VectorType typeFor(Object op, VectorUnit unit, Extension provider, Masking masking) {
        require(op, provider);
        VectorType type = type(op);
        boolean sha512 = provider == Extension.ZVKNHA && type.sew() == Sew.E64 && has(Extension.ZVKNHB);
        if (unit == VectorUnit.CRYPTO && (masking == MASKED || type.sew() != Sew.E32 && !sha512)
                || provider == Extension.ZVBC && type.sew() != Sew.E64 || unit == VectorUnit.OPF && !hasFloatsAt(op, type.sew())) {
            throw new AssemblerException(op + " does not exist " + masking + " at " + type.sew());
        }
        return type;
    }

    private VectorType type(Object instruction) {
        require(instruction, Extension.V);
        return vectorType.require(instruction);
    }

    private static Masking defaultMasking(VectorOp op) {
        return op.shape() == VectorShape.WITH_CARRY ? MASKED : UNMASKED;
    }

    /** The unit that moves between vectors and this scalar register. */
    private VectorUnit unitFor(Register scalar, VectorUnit integerUnit) {
        boolean floating = RISCV64.FP.equals(scalar.getRegisterCategory());
        Encoding.number(scalar, floating);
        VectorUnit unit = floating ? VectorUnit.OPF : integerUnit;
        typeFor("a scalar move", unit, Extension.V, UNMASKED);
        return unit;
    }

    /** V has no floats narrower than 32 bits. */
    private static boolean hasFloatsAt(Object op, Sew sew) {
        return sew.compareTo(op instanceof VectorUnaryOp unary && unary.convertsNarrowIntegers() ? Sew.E16 : Sew.E32) >= 0;
    }
}
