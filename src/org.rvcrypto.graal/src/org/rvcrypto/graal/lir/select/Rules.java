// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.select;

import static org.rvcrypto.graal.asm.ImmediateOp.BCLRI;
import static org.rvcrypto.graal.asm.ImmediateOp.BEXTI;
import static org.rvcrypto.graal.asm.ImmediateOp.BINVI;
import static org.rvcrypto.graal.asm.ImmediateOp.BSETI;
import static org.rvcrypto.graal.asm.ImmediateOp.RORI;
import static org.rvcrypto.graal.asm.ImmediateOp.RORIW;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI_UW;
import static org.rvcrypto.graal.asm.ImmediateOp.SRLI;
import static org.rvcrypto.graal.asm.RegisterOp.ADD;
import static org.rvcrypto.graal.asm.RegisterOp.ADD_UW;
import static org.rvcrypto.graal.asm.RegisterOp.ANDN;
import static org.rvcrypto.graal.asm.RegisterOp.BCLR;
import static org.rvcrypto.graal.asm.RegisterOp.BEXT;
import static org.rvcrypto.graal.asm.RegisterOp.BINV;
import static org.rvcrypto.graal.asm.RegisterOp.BSET;
import static org.rvcrypto.graal.asm.RegisterOp.ORN;
import static org.rvcrypto.graal.asm.RegisterOp.ROL;
import static org.rvcrypto.graal.asm.RegisterOp.ROLW;
import static org.rvcrypto.graal.asm.RegisterOp.ROR;
import static org.rvcrypto.graal.asm.RegisterOp.RORW;
import static org.rvcrypto.graal.asm.RegisterOp.SH1ADD;
import static org.rvcrypto.graal.asm.RegisterOp.SH1ADD_UW;
import static org.rvcrypto.graal.asm.RegisterOp.SH2ADD;
import static org.rvcrypto.graal.asm.RegisterOp.SH2ADD_UW;
import static org.rvcrypto.graal.asm.RegisterOp.SH3ADD;
import static org.rvcrypto.graal.asm.RegisterOp.SH3ADD_UW;
import static org.rvcrypto.graal.asm.RegisterOp.XNOR;
import static org.rvcrypto.graal.lir.select.Shape.DISTANCE;
import static org.rvcrypto.graal.lir.select.Shape.REST;
import static org.rvcrypto.graal.lir.select.Shape.X;
import static org.rvcrypto.graal.lir.select.Shape.Y;
import static org.rvcrypto.graal.lir.select.Shape.binary;
import static org.rvcrypto.graal.lir.select.Shape.constant;
import static org.rvcrypto.graal.lir.select.Shape.oneBit;
import static org.rvcrypto.graal.lir.select.Shape.scaled;
import static org.rvcrypto.graal.lir.select.Shape.unary;
import static org.rvcrypto.graal.lir.select.Shape.widened;
import static org.rvcrypto.graal.runtime.isa.Extension.ZBA;
import static org.rvcrypto.graal.runtime.isa.Extension.ZBB;
import static org.rvcrypto.graal.runtime.isa.Extension.ZBS;

import java.util.List;
import jdk.graal.compiler.core.common.type.IntegerStamp;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.AndNode;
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
import org.rvcrypto.graal.lir.ScaledIndex;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The integer expressions that one instruction computes, and the conversions that need none: pattern, extension, instruction. */
public final class Rules {
    private static final Extension ANY = null;
    private static final Shape ROTATION = add(shl(X, DISTANCE), ushr(X, REST)).or(or(shl(X, DISTANCE), ushr(X, REST)))
            .or(xor(shl(X, DISTANCE), ushr(X, REST)));
    private static final Shape LEFT_ROTATION = or(shl(X, Y), ushr(X, unary(NegateNode.class, Y)));
    private static final Shape RIGHT_ROTATION = or(ushr(X, Y), shl(X, unary(NegateNode.class, Y)));
    private static final Shape ADDEND = Y.where(node -> !node.isConstant());
    /** A variable bit of an int might be bit 31, so only longs have these. */
    private static final Shape BIT_Y = shl(constant(1), Y).ofLongs();

    /** Each list is one pass over the graph, where the first rule that fits wins. Larger patterns come first, while their parts are still Graal's. */
    public static final List<List<Rule>> PASSES = List.of(List.of(
            Rule.of(ROTATION.ofLongs(), ZBB, RORI),
            Rule.of(ROTATION.ofInts(), ZBB, RORIW),
            Rule.of(LEFT_ROTATION.ofLongs(), ZBB, ROL),
            Rule.of(LEFT_ROTATION.ofInts(), ZBB, ROLW),
            Rule.of(RIGHT_ROTATION.ofLongs(), ZBB, ROR),
            Rule.of(RIGHT_ROTATION.ofInts(), ZBB, RORW),
            Rule.of(add(ADDEND, scaled(1, false)).ofLongs(), ZBA, SH1ADD),
            Rule.of(add(ADDEND, scaled(2, false)).ofLongs(), ZBA, SH2ADD),
            Rule.of(add(ADDEND, scaled(3, false)).ofLongs(), ZBA, SH3ADD),
            Rule.of(add(ADDEND, scaled(1, true)).ofLongs(), ZBA, SH1ADD_UW),
            Rule.of(add(ADDEND, scaled(2, true)).ofLongs(), ZBA, SH2ADD_UW),
            Rule.of(add(ADDEND, scaled(3, true)).ofLongs(), ZBA, SH3ADD_UW),
            Rule.of(add(ADDEND, scaled(0, true)).ofLongs(), ZBA, ADD_UW),
            Rule.of(add(ADDEND, scaled(0, false)).ofLongs(), ANY, ADD),
            Rule.of(and(shr(X, DISTANCE), constant(1)), ZBS, BEXTI),
            Rule.of(and(shr(X, Y), constant(1)).ofLongs(), ZBS, BEXT),
            Rule.of(and(X, oneBit(false)), ZBS, BCLRI),
            Rule.of(or(X, oneBit(true)), ZBS, BSETI),
            Rule.of(xor(X, oneBit(true)), ZBS, BINVI),
            Rule.of(and(X, not(BIT_Y)), ZBS, BCLR),
            Rule.of(or(X, BIT_Y), ZBS, BSET),
            Rule.of(xor(X, BIT_Y), ZBS, BINV),
            Rule.of(and(X, not(Y)), ZBB, ANDN),
            Rule.of(or(X, not(Y)), ZBB, ORN),
            Rule.of(xor(X, not(Y)), ZBB, XNOR),
            new Rule(and(X, constant(Character.MAX_VALUE)), ZBB, "ZEXT_H", _ -> (asm, result, in) -> asm.zeroExtend(result, in[0], Character.SIZE))
    ), List.of(
            Rule.of(not(xor(X, Y).where(ValueNode::hasExactlyOneUsage)), ZBB, XNOR)
    ), List.of(
            Rule.of(shiftOf(widened(ScaledIndex::keepsTheRegister), Long.SIZE), ANY, SLLI),
            Rule.of(shiftOf(widened(_ -> true), Long.SIZE), ZBA, SLLI_UW),
            new Rule(shiftOf(widened(_ -> true), Integer.SIZE), ANY, "SRLI", shift -> (asm, result, in) -> {
                asm.emit(SLLI, result, in[0], Integer.SIZE);
                asm.emit(SRLI, result, result, Integer.SIZE - shift);
            })
    ), List.of(
            retype(unary(NarrowNode.class, X.where(Rules::fitsInt))),
            retype(unary(NarrowNode.class, X).where(Rules::ignoreUpperHalf)),
            retype(widened(wide -> wide instanceof ZeroExtendNode && ScaledIndex.keepsTheRegister(wide)))));

    private Rules() {
    }

    private static Rule retype(Shape pattern) {
        return new Rule(pattern, ANY, "RETYPE", _ -> (asm, result, in) -> asm.mv(result, in[0]));
    }

    /** A long that is shifted left by a constant below the bound. */
    private static Shape shiftOf(Shape value, int bound) {
        return shl(value, (node, found) -> node.isConstant() && (Shape.valueOf(node) & 63) < bound ? found.with(Shape.valueOf(node) & 63) : null);
    }

    private static Shape add(Shape left, Shape right) {
        return binary(AddNode.class, left, right);
    }

    private static Shape and(Shape left, Shape right) {
        return binary(AndNode.class, left, right);
    }

    private static Shape or(Shape left, Shape right) {
        return binary(OrNode.class, left, right);
    }

    private static Shape xor(Shape left, Shape right) {
        return binary(XorNode.class, left, right);
    }

    private static Shape shl(Shape left, Shape right) {
        return binary(LeftShiftNode.class, left, right);
    }

    private static Shape ushr(Shape left, Shape right) {
        return binary(UnsignedRightShiftNode.class, left, right);
    }

    /** Of either kind. */
    private static Shape shr(Shape left, Shape right) {
        return binary(RightShiftNode.class, left, right).or(ushr(left, right));
    }

    private static Shape not(Shape value) {
        return unary(NotNode.class, value);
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
}
