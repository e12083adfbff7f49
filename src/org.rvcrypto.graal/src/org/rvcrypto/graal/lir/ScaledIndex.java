// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.core.common.type.IntegerStamp;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IntegerConvertNode;
import jdk.graal.compiler.nodes.calc.LeftShiftNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * A long seen as a register shifted left. An int is kept sign-extended, so its register serves as a long too.
 *
 * @param unsigned whether only the low 32 bits of the register count, as in the .uw instructions
 */
public record ScaledIndex(ValueNode value, int shift, boolean unsigned) {
    /** The most that an add of Zba shifts. */
    static final int LARGEST_SHIFT = 3;

    /** Absorbs a shift of at most {@code largestShift}, and a zero extension if the CPU can. */
    static ScaledIndex of(ValueNode node, int largestShift, CpuTarget cpu) {
        int shift = 0;
        ValueNode value = node;
        if (node instanceof LeftShiftNode shifted && shifted.getY().isConstant() && (shifted.getY().asJavaConstant().asInt() & 63) <= largestShift) {
            shift = shifted.getY().asJavaConstant().asInt() & 63;
            value = shifted.getX();
        }
        if (value instanceof IntegerConvertNode<?> widened && widened.getInputBits() == Integer.SIZE && widened.getResultBits() == Long.SIZE) {
            boolean unsigned = !keepsTheRegister(widened);
            if (!unsigned || cpu.has(Extension.ZBA)) {
                return new ScaledIndex(widened.getValue(), shift, unsigned);
            }
        }
        return new ScaledIndex(value, shift, false);
    }

    /** Whether a widening from 32 bits changes no bit. */
    public static boolean keepsTheRegister(IntegerConvertNode<?> widened) {
        return widened instanceof SignExtendNode || ((IntegerStamp) widened.stamp(NodeView.DEFAULT)).upperBound() <= Integer.MAX_VALUE
                || ((IntegerStamp) widened.getValue().stamp(NodeView.DEFAULT)).isPositive();
    }

    /** The instruction that adds a register of this form to another. */
    static RegisterOp adder(int shift, boolean unsigned) {
        return switch (shift) {
            case 0 -> unsigned ? RegisterOp.ADD_UW : RegisterOp.ADD;
            case 1 -> unsigned ? RegisterOp.SH1ADD_UW : RegisterOp.SH1ADD;
            case 2 -> unsigned ? RegisterOp.SH2ADD_UW : RegisterOp.SH2ADD;
            default -> unsigned ? RegisterOp.SH3ADD_UW : RegisterOp.SH3ADD;
        };
    }

    /** What {@link #adder} can take on this CPU. */
    public static ScaledIndex addend(ValueNode node, CpuTarget cpu) {
        return of(node, cpu.has(Extension.ZBA) ? LARGEST_SHIFT : 0, cpu);
    }

    RegisterOp adder() {
        return adder(shift, unsigned);
    }
}
