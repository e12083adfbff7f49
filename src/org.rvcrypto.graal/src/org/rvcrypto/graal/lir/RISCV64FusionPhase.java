// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.Optional;
import java.util.function.Function;
import jdk.graal.compiler.core.common.type.IntegerStamp;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.nodes.GraphState;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.graal.compiler.nodes.calc.BinaryArithmeticNode;
import jdk.graal.compiler.nodes.calc.BinaryNode;
import jdk.graal.compiler.nodes.calc.IntegerConvertNode;
import jdk.graal.compiler.nodes.calc.LeftShiftNode;
import jdk.graal.compiler.nodes.calc.MulNode;
import jdk.graal.compiler.nodes.calc.NarrowNode;
import jdk.graal.compiler.nodes.calc.NegateNode;
import jdk.graal.compiler.nodes.calc.NotNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.graal.compiler.nodes.calc.RightShiftNode;
import jdk.graal.compiler.nodes.calc.ShiftNode;
import jdk.graal.compiler.nodes.calc.SubNode;
import jdk.graal.compiler.nodes.calc.UnsignedRightShiftNode;
import jdk.graal.compiler.nodes.calc.XorNode;
import jdk.graal.compiler.nodes.calc.ZeroExtendNode;
import jdk.graal.compiler.nodes.memory.WriteNode;
import jdk.graal.compiler.nodes.util.GraphUtil;
import jdk.graal.compiler.phases.Phase;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.Encoding;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Finds the integer expressions that one instruction of Zba, Zbb or Zbs computes, and the extensions that need none. It runs last before
 * scheduling, when no canonicalizer will look at the graph again.
 */
public final class RISCV64FusionPhase extends Phase {
    private final CpuTarget cpu;

    public RISCV64FusionPhase(CpuTarget cpu) {
        this.cpu = cpu;
    }

    @Override
    public Optional<NotApplicable> notApplicableTo(GraphState state) {
        return NotApplicable.unlessRunAfter(this, GraphState.StageFlag.FINAL_CANONICALIZATION, state);
    }

    /** Larger patterns come first, while their parts are still Graal's nodes. */
    @Override
    protected void run(StructuredGraph graph) {
        replace(graph, BinaryArithmeticNode.class, this::fuse);
        replace(graph, NotNode.class, node -> cpu.has(Extension.ZBB) && node.getValue() instanceof XorNode xor && xor.hasExactlyOneUsage()
                ? instruction(node, XNOR, xor.getX(), xor.getY()) : null);
        replace(graph, LeftShiftNode.class, this::shiftOfInt);
        replace(graph, IntegerConvertNode.class, RISCV64FusionPhase::needlessExtension);
    }

    private static <T extends ValueNode> void replace(StructuredGraph graph, Class<T> type, Function<T, ValueNode> rule) {
        for (T node : graph.getNodes().filter(type).snapshot()) {
            if (node.isAlive() && node.stamp(NodeView.DEFAULT) instanceof IntegerStamp stamp && stamp.getBits() >= Integer.SIZE) {
                ValueNode replacement = rule.apply(node);
                if (replacement != null) {
                    replacement.setNodeSourcePosition(node.getNodeSourcePosition());
                    node.replaceAtUsages(graph.addWithoutUnique(replacement));
                    GraphUtil.killWithUnusedFloatingInputs(node);
                }
            }
        }
    }

    private ValueNode fuse(BinaryArithmeticNode<?> node) {
        if (!(node instanceof AddNode || node instanceof AndNode || node instanceof OrNode || node instanceof XorNode)) {
            return null;
        }
        ValueNode fused = fuse(node, node.getX(), node.getY());
        return fused == null ? fuse(node, node.getY(), node.getX()) : fused;
    }

    private ValueNode fuse(BinaryArithmeticNode<?> node, ValueNode x, ValueNode y) {
        ValueNode fused = cpu.has(Extension.ZBB) && !(node instanceof AndNode) ? rotation(node, x, y) : null;
        if (fused == null && node instanceof AddNode) {
            ScaledIndex addend = isLong(node) && !x.isConstant() ? ScaledIndex.addend(y, cpu) : null;
            return addend == null || addend.value() == y ? null : instruction(node, addend.adder(), addend.value(), x);
        }
        if (fused == null && cpu.has(Extension.ZBS)) {
            fused = singleBit(node, x, y);
        }
        return fused == null && cpu.has(Extension.ZBB) ? withComplementOrMask(node, x, y) : fused;
    }

    private static ValueNode rotation(ValueNode node, ValueNode x, ValueNode y) {
        if (!(x instanceof LeftShiftNode left && y instanceof UnsignedRightShiftNode right) || left.getX() != right.getX()) {
            return null;
        }
        int last = isLong(node) ? 63 : 31;
        if (left.getY().isConstant() && right.getY().isConstant()) {
            long distance = constant(right.getY()) & last;
            return distance + (constant(left.getY()) & last) == last + 1 ? instruction(node, isLong(node) ? RORI : RORIW, left.getX(), distance)
                    : null;
        } else if (node instanceof OrNode && right.getY() instanceof NegateNode opposite && opposite.getValue() == left.getY()) {
            return instruction(node, isLong(node) ? ROL : ROLW, left.getX(), left.getY());
        } else if (node instanceof OrNode && left.getY() instanceof NegateNode opposite && opposite.getValue() == right.getY()) {
            return instruction(node, isLong(node) ? ROR : RORW, left.getX(), right.getY());
        }
        return null;
    }

    /** Bit 31 of an int has 32 copies above it, so neither it nor a variable bit of an int is taken. */
    private static ValueNode singleBit(ValueNode node, ValueNode x, ValueNode y) {
        boolean clears = node instanceof AndNode;
        if (y.isConstant()) {
            long bit = clears ? ~constant(y) : constant(y);
            if (clears && constant(y) == 1 && (x instanceof RightShiftNode || x instanceof UnsignedRightShiftNode)) {
                BinaryNode shift = (BinaryNode) x;
                return shift.getY().isConstant() ? instruction(node, BEXTI, shift.getX(), constant(shift.getY()) & (isLong(node) ? 63 : 31))
                        : isLong(node) ? instruction(node, BEXT, shift.getX(), shift.getY()) : null;
            }
            return Long.bitCount(bit) != 1 || Encoding.isImm12(constant(y)) ? null
                    : instruction(node, clears ? BCLRI : node instanceof OrNode ? BSETI : BINVI, x, Long.numberOfTrailingZeros(bit));
        }
        ValueNode bit = !clears ? y : y instanceof NotNode not ? not.getValue() : null;
        return isLong(node) && bit instanceof LeftShiftNode one && one.getX().isConstant() && constant(one.getX()) == 1
                ? instruction(node, clears ? BCLR : node instanceof OrNode ? BSET : BINV, x, one.getY()) : null;
    }

    private static ValueNode withComplementOrMask(ValueNode node, ValueNode x, ValueNode y) {
        if (y instanceof NotNode not) {
            return instruction(node, node instanceof AndNode ? ANDN : node instanceof OrNode ? ORN : XNOR, x, not.getValue());
        }
        return node instanceof AndNode && y.isConstant() && constant(y) == Character.MAX_VALUE
                ? new RISCV64InstructionNode("ZEXT_H", node.stamp(NodeView.DEFAULT), (asm, result, in) -> asm.zeroExtend(result, in[0], 16), x)
                : null;
    }

    private ValueNode shiftOfInt(LeftShiftNode node) {
        ScaledIndex scaled = isLong(node) ? ScaledIndex.of(node, Long.SIZE - 1, cpu) : null;
        if (scaled == null || scaled.value() == node) {
            return null;
        } else if (scaled.value() instanceof ZeroExtendNode wide && wide.getInputBits() == Integer.SIZE && scaled.shift() < Integer.SIZE) {
            return new RISCV64InstructionNode("SHIFT_UNSIGNED", node.stamp(NodeView.DEFAULT), (asm, result, in) -> {
                asm.emit(SLLI, result, in[0], Integer.SIZE);
                asm.emit(SRLI, result, result, Integer.SIZE - scaled.shift());
            }, wide.getValue());
        }
        return instruction(node, scaled.unsigned() ? SLLI_UW : SLLI, scaled.value(), scaled.shift());
    }

    private static ValueNode needlessExtension(IntegerConvertNode<?> node) {
        boolean needless = node instanceof NarrowNode ? fitsInt(node.getValue()) || ignoreUpperHalf(node)
                : node instanceof ZeroExtendNode && node.getInputBits() == Integer.SIZE && ScaledIndex.keepsTheRegister(node);
        return needless ? new RISCV64InstructionNode("RETYPE", node.stamp(NodeView.DEFAULT), (asm, result, in) -> asm.mv(result, in[0]),
                node.getValue()) : null;
    }

    private static boolean fitsInt(ValueNode node) {
        IntegerStamp stamp = (IntegerStamp) node.stamp(NodeView.DEFAULT);
        return stamp.lowerBound() >= Integer.MIN_VALUE && stamp.upperBound() <= Integer.MAX_VALUE;
    }

    /** Whether all that use an int are stores, or instructions that end in W. */
    private static boolean ignoreUpperHalf(ValueNode node) {
        for (Node usage : node.usages()) {
            Class<?> type = usage.getClass();
            if (type != WriteNode.class && type != AddNode.class && type != SubNode.class && type != MulNode.class && !(usage instanceof ShiftNode)) {
                return false;
            }
        }
        return true;
    }

    private static ValueNode instruction(ValueNode replaced, RegisterOp op, ValueNode x, ValueNode y) {
        return new RISCV64InstructionNode(op.name(), replaced.stamp(NodeView.DEFAULT), (asm, result, in) -> asm.emit(op, result, in[0], in[1]), x, y);
    }

    private static ValueNode instruction(ValueNode replaced, ImmediateOp op, ValueNode x, long immediate) {
        return new RISCV64InstructionNode(op.name(), replaced.stamp(NodeView.DEFAULT), (asm, result, in) -> asm.emit(op, result, in[0], immediate),
                x);
    }

    private static boolean isLong(ValueNode node) {
        return node.getStackKind() == JavaKind.Long;
    }

    private static long constant(ValueNode node) {
        return node.asJavaConstant().asLong();
    }
}
