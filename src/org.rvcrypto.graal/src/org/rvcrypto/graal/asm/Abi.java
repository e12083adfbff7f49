// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import java.util.List;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;

/** The integer registers by their psABI names. */
public final class Abi {
    public static final Register ZERO = RISCV64.x0;
    public static final Register RA = RISCV64.x1;
    public static final Register SP = RISCV64.x2;
    public static final Register GP = RISCV64.x3;
    public static final Register TP = RISCV64.x4;
    public static final Register T0 = RISCV64.x5;
    public static final Register T1 = RISCV64.x6;
    public static final Register T2 = RISCV64.x7;
    public static final Register FP = RISCV64.x8;
    public static final Register S1 = RISCV64.x9;
    public static final Register A0 = RISCV64.x10;
    public static final Register A1 = RISCV64.x11;
    public static final Register A2 = RISCV64.x12;
    public static final Register A3 = RISCV64.x13;
    public static final Register A4 = RISCV64.x14;
    public static final Register A5 = RISCV64.x15;
    public static final Register A6 = RISCV64.x16;
    public static final Register A7 = RISCV64.x17;
    public static final Register S2 = RISCV64.x18;
    public static final Register S3 = RISCV64.x19;
    public static final Register S4 = RISCV64.x20;
    public static final Register S5 = RISCV64.x21;
    public static final Register S6 = RISCV64.x22;
    public static final Register S7 = RISCV64.x23;
    public static final Register S8 = RISCV64.x24;
    public static final Register S9 = RISCV64.x25;
    public static final Register S10 = RISCV64.x26;
    public static final Register S11 = RISCV64.x27;
    public static final Register T3 = RISCV64.x28;
    public static final Register T4 = RISCV64.x29;
    public static final Register T5 = RISCV64.x30;
    public static final Register T6 = RISCV64.x31;

    /** Where C functions and kernels take their integer arguments. */
    public static final List<Register> ARGUMENTS = List.of(A0, A1, A2, A3, A4, A5, A6, A7);

    private Abi() {
    }
}
