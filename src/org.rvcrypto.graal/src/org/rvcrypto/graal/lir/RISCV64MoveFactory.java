// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRInstruction;
import jdk.graal.compiler.lir.gen.MoveFactory;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.PrimitiveConstant;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.Encoding;

/** Makes the moves that the LIR generator and the register allocator ask for. Scratch registers let any of them reach the stack. */
final class RISCV64MoveFactory extends MoveFactory {
    @Override
    public boolean canInlineConstant(Constant constant) {
        return JavaConstant.isNull(constant)
                || constant instanceof PrimitiveConstant number && number.getJavaKind().isNumericInteger() && Encoding.isImm12(number.asLong());
    }

    @Override
    public boolean allowConstantToStackMove(Constant constant) {
        return true;
    }

    @Override
    public LIRInstruction createMove(AllocatableValue result, Value input) {
        return switch (input) {
            case ConstantValue value -> createLoad(result, value.getConstant());
            case RISCV64AddressValue address -> new RISCV64Move.AddressOp(result, address);
            default -> new RISCV64Move.MoveOp(result, (AllocatableValue) input);
        };
    }

    @Override
    public LIRInstruction createStackMove(AllocatableValue result, AllocatableValue input) {
        return createMove(result, input);
    }

    @Override
    public LIRInstruction createLoad(AllocatableValue result, Constant input) {
        return new RISCV64Move.ConstantOp(result, input);
    }

    @Override
    public LIRInstruction createStackLoad(AllocatableValue result, Constant input) {
        return createLoad(result, input);
    }
}
