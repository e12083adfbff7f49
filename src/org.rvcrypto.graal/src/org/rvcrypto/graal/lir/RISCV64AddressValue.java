// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import java.util.EnumSet;
import jdk.graal.compiler.lir.CompositeValue;
import jdk.graal.compiler.lir.InstructionValueConsumer;
import jdk.graal.compiler.lir.InstructionValueProcedure;
import jdk.graal.compiler.lir.LIRInstruction;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.ValueKind;
import org.rvcrypto.graal.asm.RISCV64Address;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;

/** base + a scaled index + a 12-bit displacement. The sum is formed inside the op that uses it, so the collector never meets it. */
public final class RISCV64AddressValue extends CompositeValue {
    private static final EnumSet<LIRInstruction.OperandFlag> FLAGS = EnumSet.of(LIRInstruction.OperandFlag.REG, LIRInstruction.OperandFlag.ILLEGAL);

    @Component({LIRInstruction.OperandFlag.REG, LIRInstruction.OperandFlag.ILLEGAL}) private final AllocatableValue base;
    @Component({LIRInstruction.OperandFlag.REG, LIRInstruction.OperandFlag.ILLEGAL}) private final AllocatableValue index;
    private final RegisterOp adder;
    private final int displacement;

    /** The index may be {@code Value.ILLEGAL}. The adder takes it first, and the base second. */
    public RISCV64AddressValue(ValueKind<?> kind, AllocatableValue base, AllocatableValue index, RegisterOp adder, int displacement) {
        super(kind);
        this.base = base;
        this.index = index;
        this.adder = adder;
        this.displacement = displacement;
    }

    /** Adds the index, if there is one, into a temporary. What remains fits one instruction. */
    public RISCV64Address resolve(RISCV64MacroAssembler asm, Register temporary) {
        if (ValueUtil.isIllegal(index)) {
            return new RISCV64Address(ValueUtil.asRegister(base), displacement);
        }
        asm.emit(adder, temporary, ValueUtil.asRegister(index), ValueUtil.asRegister(base));
        return new RISCV64Address(temporary, displacement);
    }

    @Override
    public CompositeValue forEachComponent(LIRInstruction op, LIRInstruction.OperandMode mode, InstructionValueProcedure procedure) {
        return new RISCV64AddressValue(getValueKind(), (AllocatableValue) procedure.doValue(op, base, mode, FLAGS),
                (AllocatableValue) procedure.doValue(op, index, mode, FLAGS), adder, displacement);
    }

    @Override
    protected void visitEachComponent(LIRInstruction op, LIRInstruction.OperandMode mode, InstructionValueConsumer consumer) {
        consumer.visitValue(op, base, mode, FLAGS);
        consumer.visitValue(op, index, mode, FLAGS);
    }

    @Override
    public String toString() {
        return displacement + "(" + base + (ValueUtil.isIllegal(index) ? "" : " " + adder + " " + index) + ")";
    }
}
