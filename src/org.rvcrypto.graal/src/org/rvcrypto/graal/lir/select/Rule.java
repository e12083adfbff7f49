// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.select;

import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.lir.ComputeOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * One row of the {@link Rules}.
 *
 * @param needs null if RV64GC has the instruction
 * @param name that of its instruction
 */
public record Rule(Shape pattern, Extension needs, String name, LongFunction<ComputeOp.Body> code) {
    /** Its operands are X and Y. */
    static Rule of(Shape pattern, Extension needs, RegisterOp op) {
        return new Rule(pattern, needs, op.name(), _ -> (asm, result, in) -> asm.emit(op, result, in[0], in[1]));
    }

    /** Its operands are X and the constant. */
    static Rule of(Shape pattern, Extension needs, ImmediateOp op) {
        return new Rule(pattern, needs, op.name(), immediate -> (asm, result, in) -> asm.emit(op, result, in[0], immediate));
    }

    /** Null if it does not apply. */
    ValueNode replacement(ValueNode node, CpuTarget cpu) {
        Shape.Operands found = needs == null || cpu.has(needs) ? pattern.match(node, new Shape.Operands(cpu, null, null, 0)) : null;
        return found == null ? null : new RISCV64InstructionNode(name, node.stamp(NodeView.DEFAULT), code.apply(found.immediate()),
                Stream.of(found.x(), found.y()).filter(Objects::nonNull).toArray(ValueNode[]::new));
    }
}
