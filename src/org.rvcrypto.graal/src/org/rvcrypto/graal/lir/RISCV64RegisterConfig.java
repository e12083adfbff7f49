// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.List;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.RegisterAttributes;
import jdk.vm.ci.code.RegisterConfig;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.PlatformKind;
import jdk.vm.ci.riscv64.RISCV64;
import jdk.vm.ci.riscv64.RISCV64Kind;

/** The use of the registers that HotSpot and native images agree on. Left out are the assembler's t0 to t2, and the frame pointer. */
public abstract class RISCV64RegisterConfig implements RegisterConfig {
    public static final Register THREAD = S7;
    public static final Register HEAP_BASE = S11;
    /** Those that compressed instructions can name come first. */
    public static final List<Register> ALLOCATABLE = Stream.concat(
            Stream.of(A0, A1, A2, A3, A4, A5, S1, A6, A7, T3, T4, T5, T6, S2, S3, S4, S5, S6, S8, S9, S10), RISCV64.fpRegisters.stream()).toList();
    protected static final List<Register> FLOAT_ARGUMENTS = RISCV64.fpRegisters.subList(10, 18);

    private final List<Register> calleeSaved;
    private final List<RegisterAttributes> attributes;

    /** @param calleeSaved what the compiled method must keep for its caller; null if nothing */
    @SuppressWarnings("this-escape")
    protected RISCV64RegisterConfig(List<Register> calleeSaved) {
        this.calleeSaved = calleeSaved;
        this.attributes = RegisterAttributes.createMap(this, RISCV64.allRegisters);
    }

    /** Whether it is one of the s and fs registers. */
    protected static boolean isSavedByC(Register register) {
        return register.encoding >= 8 && register.encoding <= 9 || register.encoding >= 18 && register.encoding <= 27;
    }

    @Override
    public final Register getReturnRegister(JavaKind kind) {
        return kind.isNumericFloat() ? FLOAT_ARGUMENTS.getFirst() : A0;
    }

    @Override
    public final Register getFrameRegister() {
        return SP;
    }

    @Override
    public final List<Register> getAllocatableRegisters() {
        return ALLOCATABLE;
    }

    @Override
    public final List<Register> filterAllocatableRegisters(PlatformKind kind, List<Register> registers) {
        Register.RegisterCategory category = ((RISCV64Kind) kind).isFP() ? RISCV64.FP : RISCV64.CPU;
        return registers.stream().filter(register -> register.getRegisterCategory().equals(category)).toList();
    }

    @Override
    public final List<Register> getCallerSaveRegisters() {
        return ALLOCATABLE;
    }

    @Override
    public final List<Register> getCalleeSaveRegisters() {
        return calleeSaved;
    }

    @Override
    public final List<RegisterAttributes> getAttributesMap() {
        return attributes;
    }

    @Override
    public final boolean areAllAllocatableRegistersCallerSaved() {
        return true;
    }
}
