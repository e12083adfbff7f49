// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.ZERO;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.LabelRef;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.SwitchStrategy;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** A switch: a table of jumps, comparisons, or a table for a dense range and comparisons for the rest. */
@Opcode("SWITCH")
final class RISCV64SwitchOp extends RISCV64LIRInstruction implements StandardOp.BlockEndOp {
    private static final LIRInstructionClass<RISCV64SwitchOp> TYPE = LIRInstructionClass.create(RISCV64SwitchOp.class);
    private static final int JUMP_BYTES = 4;

    /** @param keys the key that each place stands for where the index is a hash, and otherwise null */
    record Table(LabelRef[] targets, int[] keys) {
    }

    record Comparisons(SwitchStrategy strategy, LabelRef[] targets) {
    }

    @Use(REG) private AllocatableValue key;
    @Use({REG, ILLEGAL}) private AllocatableValue index;
    private final Table table;
    private final Comparisons comparisons;
    private final LabelRef otherwise;

    /** The table, with its index, or the comparisons may be null. */
    RISCV64SwitchOp(AllocatableValue key, AllocatableValue index, Table table, Comparisons comparisons, LabelRef otherwise) {
        super(TYPE);
        this.key = key;
        this.index = index == null ? Value.ILLEGAL : index;
        this.table = table;
        this.comparisons = comparisons;
        this.otherwise = otherwise;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        if (table != null) {
            Label missed = comparisons == null ? otherwise.label() : new Label();
            checkIndex(asm, missed);
            jumpThroughTable(asm);
            if (comparisons == null) {
                return;
            }
            asm.bind(missed);
        }
        comparisons.strategy.run(new SwitchStrategy.BaseSwitchClosure(crb, asm, comparisons.targets, otherwise) {
            @Override
            protected void conditionalJump(int number, Condition condition, Label target) {
                try (RISCV64MacroAssembler.Scratch scratch = asm.scratch()) {
                    Value candidate = scratch.register().asValue(key.getValueKind());
                    RISCV64Move.move(crb, asm, candidate, new ConstantValue(key.getValueKind(), comparisons.strategy.getKeyConstants()[number]));
                    RISCV64ControlFlow.Test test = RISCV64ControlFlow.Test.of(condition, key, candidate);
                    asm.branch(test.op(), register(test.left()), register(test.right()), target);
                }
            }
        });
    }

    private void checkIndex(RISCV64MacroAssembler asm, Label missed) {
        if (table.keys == null) {
            asm.li(T1, table.targets.length);
            asm.branch(BranchOp.BGEU, register(index), T1, missed);
        } else {
            asm.la(T1, asm.constant(table.keys));
            asm.addScaled(T1, T1, register(index), 2);
            asm.emit(MemoryOp.LW, T1, T1, 0);
            asm.branch(BranchOp.BNE, register(key), T1, missed);
        }
    }

    private void jumpThroughTable(RISCV64MacroAssembler asm) {
        asm.uncompressed(() -> {
            int anchor = asm.position();
            asm.auipc(T1, 0);
            asm.addScaled(T1, T1, register(index), 2);
            asm.jalr(ZERO, T1, asm.position() + JUMP_BYTES - anchor);
            int start = asm.position();
            for (LabelRef target : table.targets) {
                asm.jmp(target.label());
            }
            if (asm.position() != start + JUMP_BYTES * table.targets.length) {
                throw Unsupported.feature("a switch that spans more than 1 MiB");
            }
        });
    }
}
