// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.Iterator;
import java.util.List;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.code.ValueKindFactory;
import jdk.vm.ci.hotspot.HotSpotCallingConventionType;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.lir.RISCV64RegisterConfig;
import org.rvcrypto.graal.lir.Unsupported;

/** HotSpot's use of the registers. JVMCI's own configuration hands out the thread register, and misplaces a ninth floating-point argument. */
final class RISCV64HotSpotRegisterConfig extends RISCV64RegisterConfig {
    /** The callee's Method, at a Java call. */
    static final Register METHOD = T6;
    static final Register RECEIVER = A1;
    static final Register EXCEPTION = A0;
    static final Register EXCEPTION_PC = A3;

    private static final List<Register> JAVA_ARGUMENTS = List.of(A1, A2, A3, A4, A5, A6, A7, A0);

    RISCV64HotSpotRegisterConfig() {
        super(null);
    }

    /** The allocatable registers that a C function may overwrite: all but the s and fs registers. */
    static Value[] destroyedByC() {
        return ALLOCATABLE.stream().filter(register -> !isSavedByC(register)).map(Register::asValue).toArray(Value[]::new);
    }

    @Override
    public CallingConvention getCallingConvention(CallingConvention.Type type, JavaType returnType, JavaType[] parameters,
            ValueKindFactory<?> kinds) {
        Iterator<Register> integers = getCallingConventionRegisters(type, JavaKind.Long).iterator();
        Iterator<Register> floats = FLOAT_ARGUMENTS.iterator();
        AllocatableValue[] places = new AllocatableValue[parameters.length];
        int stackBytes = 0;
        for (int i = 0; i < places.length; i++) {
            JavaKind kind = parameters[i].getJavaKind().getStackKind();
            Iterator<Register> free = kind.isNumericFloat() ? floats : integers;
            if (free.hasNext()) {
                places[i] = free.next().asValue(kinds.getValueKind(kind));
            } else if (type == HotSpotCallingConventionType.NativeCall && kind.isNumericFloat() && integers.hasNext()) {
                throw Unsupported.feature("a ninth floating-point argument to C");
            } else {
                places[i] = StackSlot.get(kinds.getValueKind(kind), stackBytes, !((HotSpotCallingConventionType) type).out);
                stackBytes += Long.BYTES;
            }
        }
        JavaKind result = returnType == null ? JavaKind.Void : returnType.getJavaKind().getStackKind();
        return new CallingConvention(stackBytes, result == JavaKind.Void ? Value.ILLEGAL
                : getReturnRegister(result).asValue(kinds.getValueKind(result)), places);
    }

    @Override
    public List<Register> getCallingConventionRegisters(CallingConvention.Type type, JavaKind kind) {
        return kind.isNumericFloat() ? FLOAT_ARGUMENTS : type == HotSpotCallingConventionType.NativeCall ? ARGUMENTS : JAVA_ARGUMENTS;
    }
}
