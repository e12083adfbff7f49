// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.test.asm.RefusalTest.refused;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import org.junit.Test;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/** No vector instruction is accepted under a vtype that is unknown, or that depends on the path to it. */
public class VectorTypeTest {
    private static final VectorType BYTES = VectorType.of(Sew.E8, Lmul.M1);
    private static final VectorType WORDS = VectorType.of(Sew.E32, Lmul.M1);
    private static final String UNKNOWN = "unknown vtype";
    private static final String LOOP = "comes round";

    private final RISCV64MacroAssembler asm = new RISCV64MacroAssembler(Sample.EVERYTHING);

    @Test
    public void isUnknownOnEntryAndAfterReset() {
        refused(UNKNOWN, this::use);
        refused(UNKNOWN, () -> asm.vmvWhole(1, VectorRegister.V1, VectorRegister.V2));
        asm.vloadWhole(1, Sew.E8, VectorRegister.V1, A0);
        set(BYTES);
        use();
        asm.reset();
        refused(UNKNOWN, this::use);
    }

    @Test
    public void isUnknownAfterAnyCall() {
        Label subroutine = new Label();
        for (Runnable call : List.<Runnable>of(() -> asm.jalr(RA, A0, 0), () -> asm.jal(RA, subroutine), asm::ecall)) {
            set(BYTES);
            call.run();
            refused(UNKNOWN, this::use);
        }
        set(BYTES);
        asm.bind(subroutine);
        refused(UNKNOWN, this::use);
    }

    @Test
    public void survivesAJoinOnlyIfThePathsAgree() {
        join(BYTES, BYTES);
        use();
        join(BYTES, WORDS);
        refused(UNKNOWN, this::use);
        join(BYTES, BYTES.keepingTail());
        refused(UNKNOWN, this::use);
    }

    @Test
    public void doesNotFallThroughAJump() {
        Label label = new Label();
        set(BYTES);
        branch(label);
        set(WORDS);
        asm.ret();
        asm.bind(label);
        use();
    }

    @Test
    public void aLoopThatReliesOnItMustBringItBack() {
        set(BYTES);
        Label loop = asm.here();
        use();
        set(WORDS);
        refused(LOOP, () -> branch(loop));
        set(BYTES);
        branch(loop);
    }

    @Test
    public void anExitFromALoopThatChangesItLosesIt() {
        Label exit = new Label();
        set(BYTES);
        Label loop = asm.here();
        branch(exit);
        set(WORDS);
        asm.jmp(loop);
        asm.bind(exit);
        refused(UNKNOWN, this::use);
    }

    @Test
    public void keepingVlNeedsTheSameRatio() {
        set(BYTES);
        refused("keep vl", () -> asm.vsetvli(ZERO, ZERO, WORDS));
        asm.vsetvli(ZERO, ZERO, VectorType.of(Sew.E32, Lmul.M4));
        asm.vsetvli(T0, ZERO, WORDS);
    }

    /** Whenever a random program is accepted, following all its paths must find a single type at each vector instruction. */
    @Test
    public void noTangleOfBranchesSlipsThrough() {
        Random random = new Random(5);
        int accepted = 0;
        for (int i = 0; i < 200_000; i++) {
            List<Step> program = Stream.generate(() -> new Step("bbwuu???j".charAt(random.nextInt(9)), random.nextInt(9))).limit(9).toList();
            if (accepts(program)) {
                accepted++;
                Set<String> reached = new HashSet<>();
                follow(program, 0, 'b', reached);
                for (int at = 0; at < program.size(); at++) {
                    if (program.get(at).kind() == 'u' && reached.contains("b" + at) && reached.contains("w" + at)) {
                        fail("two types reach step " + at + " of " + program);
                    }
                }
            }
        }
        assertTrue(accepted > 10_000);
    }

    /** b and w set a type, u uses it, ? branches to the target and j jumps there. */
    private record Step(char kind, int target) {
    }

    private boolean accepts(List<Step> program) {
        List<Label> labels = Stream.generate(Label::new).limit(program.size()).toList();
        asm.reset();
        set(BYTES);
        try {
            for (int at = 0; at < program.size(); at++) {
                asm.bind(labels.get(at));
                Step step = program.get(at);
                switch (step.kind()) {
                    case 'u' -> use();
                    case '?' -> branch(labels.get(step.target()));
                    case 'j' -> asm.jmp(labels.get(step.target()));
                    default -> set(step.kind() == 'b' ? BYTES : WORDS);
                }
            }
            return true;
        } catch (AssemblerException e) {
            return false;
        }
    }

    private static void follow(List<Step> program, int at, char type, Set<String> reached) {
        if (at < program.size() && reached.add("" + type + at)) {
            char kind = program.get(at).kind();
            if (kind == '?' || kind == 'j') {
                follow(program, program.get(at).target(), type, reached);
            }
            if (kind != 'j') {
                follow(program, at + 1, kind == 'b' || kind == 'w' ? kind : type, reached);
            }
        }
    }

    private void join(VectorType first, VectorType second) {
        Label join = new Label();
        set(first);
        branch(join);
        set(second);
        asm.bind(join);
    }

    private void set(VectorType type) {
        asm.vsetvli(T0, A0, type);
    }

    private void use() {
        asm.vmv(VectorRegister.V1, 0);
    }

    private void branch(Label label) {
        asm.branch(BranchOp.BNE, A0, A1, label);
    }
}
