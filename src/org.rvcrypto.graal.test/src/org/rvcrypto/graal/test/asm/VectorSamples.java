// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.rvcrypto.graal.asm.Masking.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorShape;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.asm.VectorUnaryOp;

/** Every vector instruction in every form, on three given vector registers. Among the forms are some that do not exist. */
final class VectorSamples {
    private static final Pattern MULTIPLY_ADD = Pattern.compile("VF?W?N?M(ACC|SAC|ADD|SUB).*");
    private static final int[] IMMEDIATES = {-17, -16, -1, 0, 10, 15, 16, 21, 31, 32, 63, 64};

    private final List<Sample> samples = new ArrayList<>();
    private final VectorRegister vd;
    private final VectorRegister vs2;
    private final VectorRegister vs1;
    private final Register integer;
    private final Register other;
    private final Register floating;

    /** The turn picks the scalar registers. */
    VectorSamples(VectorRegister vd, VectorRegister vs2, VectorRegister vs1, int turn) {
        this.vd = vd;
        this.vs2 = vs2;
        this.vs1 = vs1;
        integer = ScalarSamples.register('x', turn);
        other = ScalarSamples.register('x', turn + 1);
        floating = ScalarSamples.register('f', turn);
    }

    /** Each under a type with which no operand takes more than one register, so that only what LLVM can see is illegal. */
    static List<Sample> all() {
        List<Sample> all = new ArrayList<>();
        for (int turn = 0; turn < ScalarSamples.NUMBERS.length; turn++) {
            VectorSamples some = new VectorSamples(vector(turn), vector(turn + 1), vector(turn + 2), turn);
            for (Sample sample : some.needingType()) {
                boolean needs64 = sample.mnemonic().matches("vclmul.*|.*vf8");
                boolean readsMaskAsData = sample.text().matches(".*, v0(, .*)?, v0(\\.t)?|vs.* v0, .*v0\\.t");
                if (!readsMaskAsData) {
                    all.add(sample.under(needs64 ? VectorType.of(Sew.E64, Lmul.M1) : VectorType.of(Sew.E32, Lmul.MF2)));
                }
            }
            all.addAll(some.ignoringType());
        }
        for (int fields = 1; fields <= 8; fields++) {
            VectorSamples some = new VectorSamples(VectorRegister.V0.plus(25 - fields), VectorRegister.V0.plus(fields), VectorRegister.V1, fields);
            some.accesses(fields).forEach(sample -> all.add(sample.under(VectorType.of(Sew.E64, Lmul.M1))));
        }
        return all;
    }

    static List<VectorType> types() {
        List<VectorType> types = new ArrayList<>();
        for (Sew sew : Sew.values()) {
            Stream.of(Lmul.values()).filter(lmul -> bits(sew) <= 64 * Math.pow(2, lmul.log2())).forEach(lmul -> types.add(VectorType.of(sew, lmul)));
        }
        return types;
    }

    List<Sample> needingType() {
        for (Masking masking : Masking.values()) {
            Stream.of(VectorOp.values()).forEach(op -> binary(op, masking));
            for (VectorUnaryOp op : VectorUnaryOp.values()) {
                add(masking == MASKED ? asm -> asm.emit(op, vd, vs2, masking) : asm -> asm.emit(op, vd, vs2), op, vd, vs2 + mask(masking));
            }
            add(asm -> asm.vcpop(integer, vs2, masking), "vcpop.m", integer, Sample.spell(vs2) + mask(masking));
            add(asm -> asm.vfirst(integer, vs2, masking), "vfirst.m", integer, Sample.spell(vs2) + mask(masking));
            add(asm -> asm.vid(vd, masking), "vid.v", vd + mask(masking));
        }
        add(asm -> asm.vmv(vd, vs1), "vmv.v.v", vd, vs1);
        add(asm -> asm.vmv(vd, integer), "vmv.v.x", vd, integer);
        add(asm -> asm.vmv(vd, floating), "vfmv.v.f", vd, floating);
        IntStream.of(IMMEDIATES).forEach(value -> add(asm -> asm.vmv(vd, value), "vmv.v.i", vd, value));
        add(asm -> asm.vmvToFirst(vd, integer), "vmv.s.x", vd, integer);
        add(asm -> asm.vmvToFirst(vd, floating), "vfmv.s.f", vd, floating);
        add(asm -> asm.vmvFromFirst(integer, vs2), "vmv.x.s", integer, vs2);
        add(asm -> asm.vmvFromFirst(floating, vs2), "vfmv.f.s", floating, vs2);
        IntStream.rangeClosed(0, 16).forEach(count -> add(asm -> asm.vmvWhole(count, vd, vs2), "vmv" + count + "r.v", vd, vs2));
        add(asm -> asm.vlm(vd, integer), "vlm.v", vd, address());
        add(asm -> asm.vsm(vd, integer), "vsm.v", vd, address());
        return take();
    }

    List<Sample> accesses(int fields) {
        String segment = fields == 1 ? "" : "seg" + fields;
        for (Sew width : Sew.values()) {
            int bits = bits(width);
            access(VectorAccess.unit(width).segments(fields), segment + "e" + bits, "");
            access(VectorAccess.faultOnlyFirst(width).segments(fields), segment + "e" + bits + "ff", "");
            access(VectorAccess.strided(width, other).segments(fields), "s" + segment + "e" + bits, ", " + other);
            access(VectorAccess.indexed(width, vs2, true).segments(fields), "ox" + segment + "ei" + bits, ", " + vs2);
            access(VectorAccess.indexed(width, vs2, false).segments(fields), "ux" + segment + "ei" + bits, ", " + vs2);
            add(asm -> asm.vle(width, vd, integer), "vle" + bits + ".v", vd, address());
            add(asm -> asm.vse(width, vd, integer), "vse" + bits + ".v", vd, address());
        }
        return take();
    }

    private List<Sample> ignoringType() {
        for (int count : new int[] {0, 1, 2, 3, 4, 8, 16}) {
            for (Sew width : Sew.values()) {
                add(asm -> asm.vloadWhole(count, width, vd, integer), "vl" + count + "re" + bits(width) + ".v", vd, address());
            }
            add(asm -> asm.vstoreWhole(count, vd, integer), "vs" + count + "r.v", vd, address());
        }
        for (VectorType plain : types()) {
            for (VectorType type : List.of(plain, plain.keepingTail(), plain.keepingMaskedOff(), plain.keepingTail().keepingMaskedOff())) {
                String text = type.sew() + ", " + type.lmul() + (type.tailUndisturbed() ? ", tu" : ", ta")
                        + (type.maskUndisturbed() ? ", mu" : ", ma");
                add(asm -> asm.vsetvli(integer, other, type), "vsetvli", integer, other, text);
                IntStream.of(-1, other.encoding, 32).forEach(vl -> add(asm -> asm.vsetivli(integer, vl, type), "vsetivli", integer, vl, text));
            }
        }
        Register third = RISCV64.cpuRegisters.get(vs1.ordinal());
        add(asm -> asm.vsetvl(integer, other, third, types().getFirst()), "vsetvl", integer, other, third);
        return take();
    }

    private void binary(VectorOp op, Masking masking) {
        boolean implied = masking == (op.shape() == VectorShape.WITH_CARRY ? MASKED : UNMASKED);
        if (op.hasForm('v')) {
            form(op, masking, 'v', vs1, implied ? asm -> asm.emit(op, vd, vs2, vs1) : asm -> asm.emit(op, vd, vs2, vs1, masking));
        }
        if (op.hasForm('x') || op.hasForm('f')) {
            Register scalar = op.hasForm('x') ? integer : floating;
            form(op, masking, op.hasForm('x') ? 'x' : 'f', scalar,
                    implied ? asm -> asm.emit(op, vd, vs2, scalar) : asm -> asm.emit(op, vd, vs2, scalar, masking));
        }
        if (op.hasForm('i') || op.hasForm('u') || op.hasForm('r')) {
            for (int value : IMMEDIATES) {
                form(op, masking, 'i', value, implied ? asm -> asm.emit(op, vd, vs2, value) : asm -> asm.emit(op, vd, vs2, value, masking));
            }
        }
    }

    private void form(VectorOp op, Masking masking, char kind, Object last, Consumer<RISCV64MacroAssembler> body) {
        boolean carries = masking == MASKED && (op.shape() == VectorShape.WITH_CARRY || op == VectorOp.VMADC || op == VectorOp.VMSBC);
        String suffix = switch (op.shape()) {
            case REDUCE, WIDEN_REDUCE -> "vs";
            case MASK_LOGIC -> "mm";
            case COMPRESS -> "vm";
            case NARROW, WIDEN_SECOND -> "w" + kind;
            default -> "v" + kind + (carries ? "m" : "");
        };
        String sources = MULTIPLY_ADD.matcher(op.name()).matches() ? last + ", " + vs2 : vs2 + ", " + last;
        add(body, op.name().replaceFirst("_W$", "") + "." + suffix, vd, sources + (carries ? ", v0" : mask(masking)));
    }

    private void access(VectorAccess unmasked, String kind, String operand) {
        for (VectorAccess access : List.of(unmasked, unmasked.masked())) {
            String operands = address() + operand + mask(access.masking());
            add(asm -> asm.vload(access, vd, integer), "vl" + kind + ".v", vd, operands);
            add(asm -> asm.vstore(access, vd, integer), "vs" + kind + ".v", vd, operands);
        }
    }

    private String address() {
        return "(" + integer + ")";
    }

    private void add(Consumer<RISCV64MacroAssembler> body, Object mnemonic, Object... operands) {
        samples.add(Sample.of(body, mnemonic, operands));
    }

    private List<Sample> take() {
        List<Sample> taken = List.copyOf(samples);
        samples.clear();
        return taken;
    }

    private static String mask(Masking masking) {
        return masking == MASKED ? ", v0.t" : "";
    }

    private static int bits(Sew width) {
        return Integer.parseInt(width.name().substring(1));
    }

    private static VectorRegister vector(int turn) {
        return VectorRegister.V0.plus(ScalarSamples.register('x', turn).encoding);
    }
}
