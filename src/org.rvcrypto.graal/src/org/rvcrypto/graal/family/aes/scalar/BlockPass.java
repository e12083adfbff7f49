// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.runtime.isa.Extension;

/** One pass upwards over whole blocks, which writes the XOR of two sources, a copy of one, or zeros. It writes a0 to a3, a6, a7 and the scratch. */
final class BlockPass {
    private static final Register TO = A0;
    private static final Register LEFT = A3;
    private static final Block SUM = new Block(A6, A7);

    private final RISCV64MacroAssembler asm;
    private final List<Register> sources;

    private BlockPass(RISCV64MacroAssembler asm, int sources) {
        this.asm = asm;
        this.sources = List.of(A1, A2).subList(0, sources);
    }

    static void emit(RISCV64MacroAssembler asm, Register target, List<Register> sources, Register bytes) {
        BlockPass pass = new BlockPass(asm, sources.size());
        Label done = new Label();
        asm.branch(BEQ, bytes, ZERO, done);
        asm.mv(TO, target);
        sources.forEach(source -> asm.mv(pass.sources.get(sources.indexOf(source)), source));
        if (asm.has(Extension.V)) {
            asm.mv(LEFT, bytes);
            pass.vectors();
        } else {
            asm.emit(ADD, LEFT, TO, bytes);
            pass.integers(done);
        }
        asm.bind(done);
    }

    private void vectors() {
        Label next = asm.here();
        asm.vsetvli(T0, LEFT, VectorType.of(Sew.E8, Lmul.M8));
        if (sources.isEmpty()) {
            asm.vmv(VectorRegister.V8, 0);
        } else {
            asm.vle(Sew.E8, VectorRegister.V8, sources.getFirst());
        }
        if (sources.size() > 1) {
            asm.vle(Sew.E8, VectorRegister.V16, sources.getLast());
            asm.emit(VectorOp.VXOR, VectorRegister.V8, VectorRegister.V8, VectorRegister.V16);
        }
        asm.vse(Sew.E8, VectorRegister.V8, TO);
        sources.forEach(source -> asm.emit(ADD, source, source, T0));
        asm.emit(ADD, TO, TO, T0);
        asm.emit(SUB, LEFT, LEFT, T0);
        asm.branch(BNE, LEFT, ZERO, next);
    }

    /** Zeros go only to the stack, which is aligned. */
    private void integers(Label done) {
        if (!sources.isEmpty()) {
            Label aligned = new Label();
            asm.mv(T0, TO);
            sources.forEach(source -> asm.emit(OR, T0, T0, source));
            asm.emit(ANDI, T0, T0, Long.BYTES - 1);
            asm.branch(BEQ, T0, ZERO, aligned);
            loop(Access.ANY);
            asm.jmp(done);
            asm.bind(aligned);
        }
        loop(Access.LONGS);
    }

    private void loop(Access access) {
        Label next = asm.here();
        for (Register source : sources) {
            if (source.equals(sources.getFirst())) {
                access.load(asm, SUM, source, 0);
            } else {
                access.xor(asm, SUM, source, 0);
            }
            asm.add(source, source, 16);
        }
        access.store(asm, sources.isEmpty() ? new Block(ZERO, ZERO) : SUM, TO, 0);
        asm.add(TO, TO, 16);
        asm.branch(BNE, TO, LEFT, next);
    }
}
