// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.Encoding.fitsSigned;
import static org.rvcrypto.graal.asm.Encoding.integer;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;

/**
 * Instructions that name a label, at any distance. A forward branch starts in its short form; if its label lands out of reach,
 * {@link #assemble} emits the code again with that branch alone made longer. A jump beyond 1 MiB clobbers t1.
 */
public abstract class RISCV64BranchAssembler extends RISCV64Assembler {
    /** The forms of a branch, shortest first. */
    private enum Reach {
        BRANCH(13), JAL(21), AUIPC(32);

        private final int bits;

        Reach(int bits) {
            this.bits = bits;
        }

        static Reach of(int distance) {
            return fitsSigned(distance, BRANCH.bits) ? BRANCH : fitsSigned(distance, JAL.bits) ? JAL : AUIPC;
        }
    }

    final VectorTypeTracker vectorType = new VectorTypeTracker();

    /** By the number of a forward branch in emission order, which is the same in every pass. */
    private final Map<Integer, Reach> lengthened = new HashMap<>();
    private final Map<Integer, IntConsumer> patches = new HashMap<>();
    private int forwardBranches;
    private boolean outOfReach;

    protected RISCV64BranchAssembler(CpuTarget target) {
        super(target);
    }

    /** Emits code until every branch reaches. Between passes {@code restart} must call {@link #reset} and renew the labels. */
    public final void assemble(Runnable code, Runnable restart) {
        code.run();
        while (outOfReach) {
            restart.run();
            code.run();
        }
    }

    public final void branch(BranchOp op, Register rs1, Register rs2, Label label) {
        int left = integer(rs1);
        int right = integer(rs2);
        vectorType.branchTo(label);
        int number = label.isBound() ? -1 : forwardBranches++;
        if (reach(label, number) != Reach.BRANCH) {
            int start = position();
            emitInt(0);
            jump(label, number);
            emitInt(Encoding.formatB(op.negate().funct3, left, right, position() - start), start);
        } else if (!label.isBound() || !emitCompressed(Compressor.branch(op, left, right, label.position() - position()))) {
            refer(label, number, Reach.BRANCH, distance -> new int[] {Encoding.formatB(op.funct3, left, right, distance)});
        }
    }

    @Override
    public final void jmp(Label label) {
        vectorType.branchTo(label);
        jump(label, label.isBound() ? -1 : forwardBranches++);
        transferred(ZERO);
    }

    /** Calls a subroutine within 1 MiB. Its vector type is unknown on entry and after the return. */
    public final void jal(Register link, Label label) {
        if (link.equals(ZERO)) {
            jmp(label);
            return;
        }
        int rd = integer(link);
        writes(link);
        vectorType.forget();
        vectorType.branchTo(label);
        refer(label, -1, Reach.AUIPC, distance -> new int[] {Encoding.formatJ(rd, distance)});
    }

    /** Loads the address of a label, in eight bytes. */
    public final void la(Register rd, Label label) {
        writes(rd);
        pcRelative(integer(rd), label, low -> ImmediateOp.ADDI.encode(integer(rd), integer(rd), low));
    }

    /** Loads an integer from the code at a label, in eight bytes. */
    public final void load(MemoryOp op, Register rd, Label label) {
        if (op.isStore()) {
            throw new AssemblerException(op + " is no load");
        }
        writes(rd);
        pcRelative(integer(rd), label, low -> op.encode(rd, rd, low));
    }

    private void jump(Label label, int number) {
        if (reach(label, number) == Reach.AUIPC) {
            writes(T1);
            pcRelative(T1.encoding, label, low -> Encoding.formatI(Encoding.JALR, 0, 0, T1.encoding, Encoding.signed(low, 12)));
        } else if (!label.isBound() || !emitCompressed(Compressor.jump(label.position() - position()))) {
            refer(label, number, Reach.JAL, distance -> new int[] {Encoding.formatJ(0, distance)});
        }
    }

    private void pcRelative(int base, Label label, IntUnaryOperator second) {
        refer(label, -1, Reach.AUIPC, distance -> new int[] {
            Encoding.formatU(Encoding.AUIPC, base, Encoding.upper20(distance)), second.applyAsInt(Encoding.lower12(distance))});
    }

    private Reach reach(Label label, int number) {
        return label.isBound() ? Reach.of(label.position() - position()) : lengthened.getOrDefault(number, Reach.BRANCH);
    }

    private boolean emitCompressed(int half) {
        boolean possible = compresses() && half != Compressor.NONE;
        if (possible) {
            emitShort(half);
        }
        return possible;
    }

    private void refer(Label label, int number, Reach reach, IntFunction<int[]> wordsForDistance) {
        int start = position();
        for (int word : wordsForDistance.apply(label.isBound() ? label.position() - start : 0)) {
            emitInt(word);
        }
        if (!label.isBound()) {
            label.addPatchAt(start, this);
            patches.put(start, distance -> {
                if (fitsSigned(distance, reach.bits)) {
                    int[] words = wordsForDistance.apply(distance);
                    for (int i = 0; i < words.length; i++) {
                        emitInt(words[i], start + 4 * i);
                    }
                } else {
                    lengthened.put(number, Reach.of(distance));
                    outOfReach = true;
                }
            });
        }
    }

    @Override
    protected final void patchJumpTarget(int branch, int jumpTarget) {
        patches.remove(branch).accept(jumpTarget - branch);
    }

    @Override
    public final void bind(Label label) {
        if (label.isBound()) {
            throw new AssemblerException("a label is bound twice");
        }
        super.bind(label);
        vectorType.bind(label);
    }

    @Override
    final void transferred(Register link) {
        if (link.equals(ZERO)) {
            vectorType.unreachable();
        } else {
            vectorType.forget();
        }
    }

    @Override
    public void reset() {
        super.reset();
        patches.clear();
        vectorType.reset();
        forwardBranches = 0;
        outOfReach = false;
    }

    @Override
    public final byte[] close(boolean trimmedCopy) {
        if (outOfReach) {
            throw new AssemblerException("a branch does not reach its label: emit the code through assemble()");
        }
        return super.close(trimmedCopy);
    }
}
