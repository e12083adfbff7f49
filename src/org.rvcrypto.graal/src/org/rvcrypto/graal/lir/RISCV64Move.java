// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.type.DataPointerConstant;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.LIRValueUtil;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.PrimitiveConstant;
import jdk.vm.ci.meta.VMConstant;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.FloatOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Address;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Copies between registers, stack slots and constants. */
public final class RISCV64Move {
    private RISCV64Move() {
    }

    /** A frame context implements this if its VM wants objects and code addresses in instructions, and not in the data section. */
    public interface ConstantLoader {
        void load(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Register to, VMConstant constant);
    }

    @Opcode("MOVE")
    static final class MoveOp extends RISCV64LIRInstruction implements StandardOp.ValueMoveOp {
        private static final LIRInstructionClass<MoveOp> TYPE = LIRInstructionClass.create(MoveOp.class);

        @Def({REG, STACK, HINT}) private AllocatableValue result;
        @Use({REG, STACK}) private AllocatableValue input;

        MoveOp(AllocatableValue result, AllocatableValue input) {
            super(TYPE);
            this.result = result;
            this.input = input;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            move(crb, asm, result, input);
        }

        @Override
        public AllocatableValue getInput() {
            return input;
        }

        @Override
        public AllocatableValue getResult() {
            return result;
        }
    }

    @Opcode("CONSTANT")
    static final class ConstantOp extends RISCV64LIRInstruction implements StandardOp.LoadConstantOp {
        private static final LIRInstructionClass<ConstantOp> TYPE = LIRInstructionClass.create(ConstantOp.class);

        @Def({REG, STACK}) private AllocatableValue result;
        private final Constant constant;

        ConstantOp(AllocatableValue result, Constant constant) {
            super(TYPE);
            this.result = result;
            this.constant = constant;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            move(crb, asm, result, new ConstantValue(result.getValueKind(), constant));
        }

        @Override
        public Constant getConstant() {
            return constant;
        }

        @Override
        public AllocatableValue getResult() {
            return result;
        }

        @Override
        public boolean canRematerializeToStack() {
            return true;
        }
    }

    /** The address itself, of memory or of a stack slot. */
    @Opcode("ADDRESS")
    static final class AddressOp extends RISCV64LIRInstruction {
        private static final LIRInstructionClass<AddressOp> TYPE = LIRInstructionClass.create(AddressOp.class);

        @Def(REG) private AllocatableValue result;
        @Use({COMPOSITE, STACK, UNINITIALIZED}) private Value place;

        AddressOp(AllocatableValue result, Value place) {
            super(TYPE);
            this.result = result;
            this.place = place;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            RISCV64Address address = place instanceof RISCV64AddressValue memory ? memory.resolve(asm, register(result)) : slot(crb, place);
            asm.add(register(result), address.base(), address.offset());
        }
    }

    /** The source is a register, a stack slot or a constant. What passes through a scratch register goes as plain bits. */
    public static void move(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Value to, Value from) {
        if (ValueUtil.isRegister(from)) {
            fromRegister(crb, asm, to, ValueUtil.asRegister(from));
        } else if (from instanceof ConstantValue value && value.getConstant().isDefaultForKind()) {
            fromRegister(crb, asm, to, holderOfDefault(crb, value.getConstant()));
        } else if (ValueUtil.isRegister(to) && !(isFloating(ValueUtil.asRegister(to)) && LIRValueUtil.isConstantValue(from))) {
            intoRegister(crb, asm, ValueUtil.asRegister(to), from);
        } else {
            try (RISCV64MacroAssembler.Scratch bits = asm.scratch()) {
                intoRegister(crb, asm, bits.register(), from);
                fromRegister(crb, asm, to, bits.register());
            }
        }
    }

    /** Loads the bits of a constant. What the VM must know of, such as an object, comes from the data section. */
    public static void loadConstant(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Register to, Constant constant, int bytes) {
        if (JavaConstant.isNull(constant)) {
            asm.mv(to, holderOfDefault(crb, constant));
        } else if (constant instanceof VMConstant known && crb.frameContext instanceof ConstantLoader loader) {
            loader.load(crb, asm, to, known);
        } else if (constant instanceof PrimitiveConstant number) {
            asm.loadNumber(to, switch (number.getJavaKind()) {
                case Float -> Float.floatToRawIntBits(number.asFloat());
                case Double -> Double.doubleToRawLongBits(number.asDouble());
                case Boolean -> number.asInt();
                default -> number.asLong();
            });
        } else {
            crb.recordDataReferenceInCode(constant, bytes);
            asm.uncompressed(() -> {
                asm.auipc(to, 0);
                if (constant instanceof DataPointerConstant) {
                    asm.emit(ImmediateOp.ADDI, to, to, 0);
                } else {
                    asm.emit(bytes == Long.BYTES ? MemoryOp.LD : constant instanceof JavaConstant ? MemoryOp.LWU : MemoryOp.LW, to, to, 0);
                }
            });
        }
    }

    /** In a native image, a null that is not compressed is the heap base. */
    private static Register holderOfDefault(CompilationResultBuilder crb, Constant zeroOrNull) {
        return zeroOrNull instanceof JavaConstant java && crb.mustReplaceWithUncompressedNullRegister(java) ? crb.uncompressedNullRegister : Abi.ZERO;
    }

    private static void intoRegister(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Register to, Value from) {
        if (from instanceof ConstantValue value) {
            loadConstant(crb, asm, to, value.getConstant(),
                    value.getConstant() instanceof DataPointerConstant data ? data.getAlignment() : bytes(from));
        } else {
            RISCV64Address slot = slot(crb, from);
            asm.access(RISCV64Memory.load(bytes(from), isFloating(to), isCompressedReference(from)), to, slot.base(), slot.offset());
        }
    }

    private static void fromRegister(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Value to, Register from) {
        if (!ValueUtil.isRegister(to)) {
            RISCV64Address slot = slot(crb, to);
            asm.access(RISCV64Memory.store(bytes(to), isFloating(from)), from, slot.base(), slot.offset());
            return;
        }
        Register target = ValueUtil.asRegister(to);
        if (!isFloating(target)) {
            asm.mv(target, from);
        } else if (!isFloating(from)) {
            asm.emit(bytes(to) == Long.BYTES ? FloatOp.FMV_D_X : FloatOp.FMV_W_X, target, from);
        } else if (!target.equals(from)) {
            asm.emit(FloatOp.FSGNJ_D, target, from, from);
        }
    }

    private static RISCV64Address slot(CompilationResultBuilder crb, Value slot) {
        return new RISCV64Address(Abi.SP, crb.frameMap.offsetForStackSlot(ValueUtil.asStackSlot(slot)));
    }

    private static int bytes(Value value) {
        return value.getPlatformKind().getSizeInBytes();
    }

    static boolean isCompressedReference(Value value) {
        return isCompressedReference(value.getValueKind(LIRKind.class));
    }

    /** One of 32 bits, that is. A native image's have 64, and need no care. */
    static boolean isCompressedReference(LIRKind kind) {
        return kind.isCompressedReference(0) && kind.getPlatformKind() == RISCV64Kind.DWORD;
    }

    static boolean isFloating(Register register) {
        return register.getRegisterCategory().equals(RISCV64.FP);
    }
}
