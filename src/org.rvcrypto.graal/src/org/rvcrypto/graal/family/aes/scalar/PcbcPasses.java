// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.ObjIntConsumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * PCBC is CBC of p[i] + p[i-1]. So it is one pass of XORs before or behind the chosen kernel of CBC, which it calls.
 * Extensions: none. Contracts: {@code BlockModes.PCBC_ENCRYPT} and {@code PCBC_DECRYPT}. Clobbers: all that a kernel may, and 48 bytes of stack.
 */
public final class PcbcPasses {
    private static final int AT_ONCE = 4;
    private static final Register CHAIN = A3;
    private static final Register LENGTH = A4;
    private static final Register FROM = S1;
    private static final Register TO = S2;
    private static final Register END = S3;
    private static final Register CBC = S6;
    /** The last block of plaintext, which begins as zero. */
    private static final Block PREVIOUS = new Block(S4, S5);
    private static final Block CURRENT = new Block(A6, A7);
    /** What lasts beyond the call, in the order of the frame. */
    private static final List<Register> KEPT = List.of(PREVIOUS.low(), PREVIOUS.high(), RA, Mode.OUT, CHAIN, LENGTH);

    private final RISCV64MacroAssembler asm;

    private PcbcPasses(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel kernel(Contract cbc, boolean decrypts) {
        return new Kernel("passes", Timing.CONSTANT, asm -> new PcbcPasses(asm).emit(decrypts)).madeOf(new Kernel.Part(cbc, null));
    }

    private void emit(boolean decrypts) {
        asm.mv(CBC, Kernel.CALLEES.getFirst());
        asm.li(PREVIOUS.low(), 0);
        asm.li(PREVIOUS.high(), 0);
        if (decrypts) {
            callCbc();
            eachBlock(Mode.OUT, this::sum);
        } else {
            eachBlock(Mode.IN, this::difference);
            asm.mv(Mode.IN, Mode.OUT);
            callCbc();
        }
        Access.INTS.xor(asm, PREVIOUS, CHAIN, 0);
        Access.INTS.store(asm, PREVIOUS, CHAIN, 0);
    }

    /** Two blocks take turns in the registers, so that none is moved. */
    private void difference(Access access, int blocks) {
        List<Block> turns = List.of(PREVIOUS, CURRENT);
        for (int i = 0; i < blocks; i++) {
            Block earlier = turns.get(i % 2);
            Block later = turns.get(1 - i % 2);
            access.load(asm, later, FROM, 16 * i);
            asm.emit(XOR, earlier.low(), earlier.low(), later.low());
            asm.emit(XOR, earlier.high(), earlier.high(), later.high());
            access.store(asm, earlier, TO, 16 * i);
        }
        if (blocks % 2 == 1) {
            asm.mv(PREVIOUS.low(), CURRENT.low());
            asm.mv(PREVIOUS.high(), CURRENT.high());
        }
        asm.add(FROM, FROM, 16 * blocks);
    }

    private void sum(Access access, int blocks) {
        for (int i = 0; i < blocks; i++) {
            access.xor(asm, PREVIOUS, TO, 16 * i);
            access.store(asm, PREVIOUS, TO, 16 * i);
        }
    }

    /** The body takes so many blocks at once. */
    private void eachBlock(Register source, ObjIntConsumer<Access> body) {
        Label unaligned = new Label();
        Label singles = new Label();
        Label done = new Label();
        asm.mv(FROM, source);
        asm.mv(TO, Mode.OUT);
        asm.emit(OR, T0, FROM, TO);
        asm.emit(ANDI, T0, T0, 7);
        asm.branch(BNE, T0, ZERO, unaligned);
        asm.emit(ANDI, END, LENGTH, -16 * AT_ONCE);
        asm.branch(BEQ, END, ZERO, singles);
        asm.emit(ADD, END, END, TO);
        loop(body, Access.LONGS, AT_ONCE);
        asm.bind(singles);
        asm.emit(ADD, END, Mode.OUT, LENGTH);
        asm.branch(BEQ, TO, END, done);
        loop(body, Access.LONGS, 1);
        asm.jmp(done);
        asm.bind(unaligned);
        asm.emit(ADD, END, TO, LENGTH);
        loop(body, Access.ANY, 1);
        asm.bind(done);
    }

    private void loop(ObjIntConsumer<Access> body, Access access, int blocks) {
        Label next = asm.here();
        body.accept(access, blocks);
        asm.add(TO, TO, 16 * blocks);
        asm.branch(BNE, TO, END, next);
    }

    private void callCbc() {
        asm.add(SP, SP, -8 * KEPT.size());
        KEPT.forEach(register -> asm.emit(SD, register, SP, 8 * KEPT.indexOf(register)));
        asm.jalr(RA, CBC, 0);
        KEPT.forEach(register -> asm.emit(LD, register, SP, 8 * KEPT.indexOf(register)));
        asm.emit(SD, ZERO, SP, 0);
        asm.emit(SD, ZERO, SP, 8);
        asm.add(SP, SP, 8 * KEPT.size());
    }
}
