// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.Arrays;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.AtomicOp;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64Address;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/**
 * An atomic update of an integer or a reference, whose result is the former value. The A extension has words and doublewords only, so a
 * byte or a short is updated inside its aligned word.
 */
public final class RISCV64AtomicOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<RISCV64AtomicOp> TYPE = LIRInstructionClass.create(RISCV64AtomicOp.class);

    enum Update { COMPARE_AND_SWAP, SWAP, ADD }

    @Opcode private final Update update;
    @Def(REG) private AllocatableValue result;
    @Alive(COMPOSITE) private RISCV64AddressValue address;
    @Alive({REG, CONST}) private Value operand;
    @Alive({REG, CONST, ILLEGAL}) private Value expected;
    /** For a part of a word: its shift, its mask, and the operand in its place. */
    @Temp(REG) private Value[] temporaries;
    private final int bits;
    private final MemoryOrderMode order;

    private RISCV64AtomicOp(RISCV64LIRGenerator gen, Update update, LIRKind kind, Value address, Value expected, Value operand,
            MemoryOrderMode order) {
        super(TYPE);
        this.update = update;
        this.bits = kind.getPlatformKind().getSizeInBytes() * Byte.SIZE;
        this.order = order;
        this.result = gen.newVariable(gen.toRegisterKind(kind));
        this.address = gen.asAddress(address);
        this.operand = gen.registerOrZero(operand);
        this.expected = expected == null ? Value.ILLEGAL : gen.registerOrZero(expected);
        this.temporaries = new Value[bits < Integer.SIZE ? 3 : 0];
        Arrays.setAll(temporaries, _ -> gen.newVariable(RISCV64LIRGenerator.WORD));
    }

    /** Only a compare-and-swap has an expected value. The bits of the result above a byte or a short are undefined. */
    static Value append(RISCV64LIRGenerator gen, Update update, LIRKind kind, Value address, Value expected, Value operand, MemoryOrderMode order) {
        return gen.append(new RISCV64AtomicOp(gen, update, kind, address, expected, operand, order)).result;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        try (RISCV64MacroAssembler.Scratch place = asm.scratch(); RISCV64MacroAssembler.Scratch wanted = asm.scratch()) {
            RISCV64Address resolved = address.resolve(asm, place.register());
            Register pointer = resolved.offset() == 0 ? resolved.base() : place.register();
            asm.add(pointer, resolved.base(), resolved.offset());
            boolean compressed = RISCV64Move.isCompressedReference(result);
            if (bits < Integer.SIZE) {
                updatePart(asm, pointer, place.register(), wanted.register());
            } else if (update != Update.COMPARE_AND_SWAP) {
                asm.emit(update == Update.ADD ? AtomicOp.AMOADD : AtomicOp.AMOSWAP, bits, ordering(acquires(), releases()), register(result),
                        register(operand), pointer);
            } else if (compressed) {
                asm.signExtend(wanted.register(), register(expected), Integer.SIZE);
                compareAndSwap(asm, pointer, wanted.register());
            } else {
                compareAndSwap(asm, pointer, register(expected));
            }
            if (compressed) {
                asm.zeroExtend(register(result), register(result), Integer.SIZE);
            }
        }
    }

    private void compareAndSwap(RISCV64MacroAssembler asm, Register pointer, Register wanted) {
        Label differs = new Label();
        Label retry = reserve(asm, pointer);
        asm.branch(BranchOp.BNE, register(result), wanted, differs);
        storeOrRetry(asm, register(operand), pointer, retry);
        asm.bind(differs);
    }

    private void updatePart(RISCV64MacroAssembler asm, Register pointer, Register word, Register wanted) {
        Register old = register(result);
        Register shift = register(temporaries[0]);
        Register mask = register(temporaries[1]);
        Register placed = register(temporaries[2]);
        asm.emit(ImmediateOp.ANDI, shift, pointer, 3);
        asm.emit(ImmediateOp.SLLI, shift, shift, 3);
        asm.emit(ImmediateOp.ANDI, word, pointer, -Integer.BYTES);
        asm.li(mask, (1 << bits) - 1);
        asm.emit(SLL, mask, mask, shift);
        asm.emit(SLL, placed, register(operand), shift);
        if (update == Update.COMPARE_AND_SWAP) {
            asm.emit(SLL, wanted, register(expected), shift);
        }

        Label differs = new Label();
        Label retry = reserve(asm, word);
        if (update == Update.COMPARE_AND_SWAP) {
            asm.emit(XOR, T1, old, wanted);
            asm.emit(AND, T1, T1, mask);
            asm.branch(BranchOp.BNE, T1, ZERO, differs);
        }
        if (update == Update.ADD) {
            asm.emit(RegisterOp.ADD, T1, old, placed);
        }
        asm.emit(XOR, T1, update == Update.ADD ? T1 : placed, old);
        asm.emit(AND, T1, T1, mask);
        asm.emit(XOR, T1, T1, old);
        storeOrRetry(asm, T1, word, retry);
        asm.bind(differs);
        asm.emit(SRLW, old, old, shift);
    }

    private Label reserve(RISCV64MacroAssembler asm, Register pointer) {
        Label retry = asm.here();
        asm.emit(AtomicOp.LR, Math.max(bits, Integer.SIZE), ordering(acquires(), order == MemoryOrderMode.VOLATILE), register(result), ZERO, pointer);
        return retry;
    }

    /** A volatile one also acquires, which the ISA manual does not ask for: HotSpot's own volatile loads have no fence before them. */
    private void storeOrRetry(RISCV64MacroAssembler asm, Register value, Register pointer, Label retry) {
        asm.emit(AtomicOp.SC, Math.max(bits, Integer.SIZE), ordering(order == MemoryOrderMode.VOLATILE, releases()), T1, value, pointer);
        asm.branch(BranchOp.BNE, T1, ZERO, retry);
    }

    private boolean acquires() {
        return order != MemoryOrderMode.RELEASE && MemoryOrderMode.ordersMemoryAccesses(order);
    }

    private boolean releases() {
        return order != MemoryOrderMode.ACQUIRE && MemoryOrderMode.ordersMemoryAccesses(order);
    }

    private static AtomicOp.Ordering ordering(boolean acquire, boolean release) {
        return AtomicOp.Ordering.values()[(acquire ? 2 : 0) | (release ? 1 : 0)];
    }
}
