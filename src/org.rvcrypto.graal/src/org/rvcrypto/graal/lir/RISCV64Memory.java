// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RISCV64Assembler.FENCE_READ;
import static org.rvcrypto.graal.asm.RISCV64Assembler.FENCE_WRITE;

import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.MemoryBarriers;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Address;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * Loads, stores and their fences, by the ISA manual's mapping for C11. A volatile store gets a full fence behind it as well: the loads of
 * HotSpot's own compilers, which share fields with this code, have none before them.
 */
public final class RISCV64Memory {
    private static final int FENCE_BOTH = FENCE_READ | FENCE_WRITE;

    private RISCV64Memory() {
    }

    static MemoryOp load(int bytes, boolean floating, boolean unsigned) {
        return switch (bytes) {
            case 1 -> unsigned ? LBU : LB;
            case 2 -> unsigned ? LHU : LH;
            case 4 -> floating ? FLW : unsigned ? LWU : LW;
            default -> floating ? FLD : LD;
        };
    }

    static MemoryOp store(int bytes, boolean floating) {
        return switch (bytes) {
            case 1 -> SB;
            case 2 -> SH;
            case 4 -> floating ? FSW : SW;
            default -> floating ? FSD : SD;
        };
    }

    /** With a state, the access doubles as a null check. */
    private abstract static class AccessOp extends RISCV64LIRInstruction {
        @Use(COMPOSITE) private RISCV64AddressValue address;
        @State private LIRFrameState state;
        private final MemoryOp instruction;

        AccessOp(LIRInstructionClass<? extends AccessOp> type, MemoryOp instruction, RISCV64AddressValue address, LIRFrameState state) {
            super(type);
            this.instruction = instruction;
            this.address = address;
            this.state = state;
        }

        final void access(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Register value) {
            try (RISCV64MacroAssembler.Scratch sum = asm.scratch()) {
                RISCV64Address resolved = address.resolve(asm, sum.register());
                if (state != null) {
                    crb.recordImplicitException(asm.position(), state);
                }
                asm.emit(instruction, value, resolved.base(), resolved.offset());
            }
        }
    }

    /** With no result, it is a null check and nothing more. */
    @Opcode("LOAD")
    static final class LoadOp extends AccessOp {
        private static final LIRInstructionClass<LoadOp> TYPE = LIRInstructionClass.create(LoadOp.class);

        @Def({REG, ILLEGAL}) private AllocatableValue result;
        private final MemoryOrderMode order;

        LoadOp(MemoryOp instruction, AllocatableValue result, RISCV64AddressValue address, LIRFrameState state, MemoryOrderMode order) {
            super(TYPE, instruction, address, state);
            this.result = result;
            this.order = order;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            if (order == MemoryOrderMode.VOLATILE) {
                asm.fence(FENCE_BOTH, FENCE_BOTH);
            }
            access(crb, asm, ValueUtil.isIllegal(result) ? Abi.ZERO : register(result));
            if (order != MemoryOrderMode.PLAIN && order != MemoryOrderMode.OPAQUE) {
                asm.fence(FENCE_READ, FENCE_BOTH);
            }
        }
    }

    @Opcode("STORE")
    static final class StoreOp extends AccessOp {
        private static final LIRInstructionClass<StoreOp> TYPE = LIRInstructionClass.create(StoreOp.class);

        @Use({REG, CONST}) private Value value;
        private final MemoryOrderMode order;

        StoreOp(MemoryOp instruction, Value value, RISCV64AddressValue address, LIRFrameState state, MemoryOrderMode order) {
            super(TYPE, instruction, address, state);
            this.value = value;
            this.order = order;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            if (order != MemoryOrderMode.PLAIN && order != MemoryOrderMode.OPAQUE) {
                asm.fence(FENCE_BOTH, FENCE_WRITE);
            }
            access(crb, asm, register(value));
            if (order == MemoryOrderMode.VOLATILE) {
                asm.fence(FENCE_BOTH, FENCE_BOTH);
            }
        }
    }

    @Opcode("FENCE")
    static final class FenceOp extends RISCV64LIRInstruction {
        private static final LIRInstructionClass<FenceOp> TYPE = LIRInstructionClass.create(FenceOp.class);

        /** A union of {@code MemoryBarriers} constants. */
        private final int barriers;

        FenceOp(int barriers) {
            super(TYPE);
            this.barriers = barriers;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            asm.fence(side(MemoryBarriers.LOAD_LOAD | MemoryBarriers.LOAD_STORE), side(MemoryBarriers.LOAD_LOAD | MemoryBarriers.STORE_LOAD));
        }

        /** The accesses on one side of the fence, given the barriers that have a load on that side. */
        private int side(int withLoad) {
            return ((barriers & withLoad) == 0 ? 0 : FENCE_READ) | ((barriers & ~withLoad) == 0 ? 0 : FENCE_WRITE);
        }
    }
}
