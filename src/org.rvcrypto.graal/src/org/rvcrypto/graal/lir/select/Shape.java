// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.select;

import java.util.function.Predicate;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.BinaryNode;
import jdk.graal.compiler.nodes.calc.IntegerConvertNode;
import jdk.graal.compiler.nodes.calc.UnaryNode;
import jdk.graal.compiler.nodes.spi.Canonicalizable;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.Encoding;
import org.rvcrypto.graal.lir.ScaledIndex;

/** A pattern of Graal's integer nodes. */
interface Shape {
    /** What a match has bound so far. */
    record Operands(CpuTarget cpu, ValueNode x, ValueNode y, long immediate) {
        Operands with(long value) {
            return new Operands(cpu, x, y, value);
        }
    }

    /** Any value. Where it stands twice, it is the same. So is the next. */
    Shape X = (node, bound) -> bound.x == null || bound.x == node ? new Operands(bound.cpu, node, bound.y, bound.immediate) : null;
    Shape Y = (node, bound) -> bound.y == null || bound.y == node ? new Operands(bound.cpu, bound.x, node, bound.immediate) : null;
    /** A constant by which X is shifted. */
    Shape DISTANCE = (node, bound) -> node.isConstant() ? bound.with(valueOf(node) & bound.x.getStackKind().getBitCount() - 1) : null;
    /** The one that makes a whole word with the last. */
    Shape REST = (node, bound) -> DISTANCE.match(node, bound) instanceof Operands rest
            && rest.immediate + bound.immediate == bound.x.getStackKind().getBitCount() ? rest : null;

    /** Null if the node has another shape. */
    Operands match(ValueNode node, Operands bound);

    default Shape or(Shape other) {
        return (node, bound) -> match(node, bound) instanceof Operands found ? found : other.match(node, bound);
    }

    default Shape where(Predicate<ValueNode> condition) {
        return (node, bound) -> condition.test(node) ? match(node, bound) : null;
    }

    default Shape ofLongs() {
        return where(node -> node.getStackKind() == JavaKind.Long);
    }

    default Shape ofInts() {
        return where(node -> node.getStackKind() == JavaKind.Int);
    }

    static Shape constant(long value) {
        return (node, bound) -> node.isConstant() && valueOf(node) == value ? bound : null;
    }

    /** A constant with one bit set, or one clear, that no immediate holds. Bit 31 of an int has 32 copies above it, so it is none. */
    static Shape oneBit(boolean set) {
        return (node, bound) -> {
            long bit = !node.isConstant() || Encoding.isImm12(valueOf(node)) ? 0 : set ? valueOf(node) : ~valueOf(node);
            return Long.bitCount(bit) == 1 ? bound.with(Long.numberOfTrailingZeros(bit)) : null;
        };
    }

    static Shape unary(Class<? extends UnaryNode> type, Shape value) {
        return (node, bound) -> type.isInstance(node) ? value.match(type.cast(node).getValue(), bound) : null;
    }

    /** In either order, if the node is commutative. */
    static Shape binary(Class<? extends BinaryNode> type, Shape left, Shape right) {
        return (node, bound) -> {
            if (!type.isInstance(node)) {
                return null;
            }
            BinaryNode both = type.cast(node);
            Operands found = left.match(both.getX(), bound) instanceof Operands first ? right.match(both.getY(), first) : null;
            return found == null && node instanceof Canonicalizable.BinaryCommutative && left.match(both.getY(), bound) instanceof Operands first
                    ? right.match(both.getX(), first) : found;
        };
    }

    /** A long that is a register shifted so far: that register becomes X. */
    static Shape scaled(int shift, boolean unsigned) {
        return (node, bound) -> ScaledIndex.addend(node, bound.cpu) instanceof ScaledIndex index && index.value() != node && index.shift() == shift
                && index.unsigned() == unsigned ? X.match(index.value(), bound) : null;
    }

    /** An int that is widened to a long in a way that the test accepts: the int becomes X. */
    static Shape widened(Predicate<IntegerConvertNode<?>> test) {
        return (node, bound) -> node instanceof IntegerConvertNode<?> wide && wide.getInputBits() == Integer.SIZE && wide.getResultBits() == Long.SIZE
                && test.test(wide) ? X.match(wide.getValue(), bound) : null;
    }

    static long valueOf(ValueNode constant) {
        return constant.asJavaConstant().asLong();
    }
}
