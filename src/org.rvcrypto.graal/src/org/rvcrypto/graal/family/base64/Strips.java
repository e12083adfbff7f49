// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64;

import static org.rvcrypto.graal.asm.Abi.A0;
import static org.rvcrypto.graal.asm.Abi.A1;
import static org.rvcrypto.graal.asm.Abi.A2;
import static org.rvcrypto.graal.asm.Abi.A3;
import static org.rvcrypto.graal.asm.Abi.A4;
import static org.rvcrypto.graal.asm.Abi.A5;
import static org.rvcrypto.graal.asm.Abi.A6;
import static org.rvcrypto.graal.asm.Abi.A7;
import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.BranchOp.BNE;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.asm.ImmediateOp.SLTIU;
import static org.rvcrypto.graal.asm.RegisterOp.SUB;
import static org.rvcrypto.graal.asm.VectorRegister.V24;

import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * What both directions share on V: a character a lane, in wide strips of one length and then in narrow ones of any. A multiplication by
 * powers of two, whose pattern repeats with each group, splits every lane in two; a slide then brings the halves of neighbours together.
 */
abstract class Strips {
    static final Register IN = A0;
    static final Register OUT = A1;
    static final Register GROUPS = A2;
    static final Register IS_URL = A3;
    static final Register SIXTY_TWO = A4;
    static final Register SIXTY_THREE = A5;
    /** The length of a strip, as characters and as bytes. */
    static final Register CHARS = A6;
    static final Register BYTES = A7;
    static final VectorRegister FACTORS = V24;
    static final Lmul WIDE = Lmul.M8;
    static final Lmul NARROW = Lmul.M2;

    /** An index of one byte reaches 256 lanes. */
    private static final int MOST_GROUPS = 64;
    private static final int FEWEST_FOR_WIDE = 32;

    final RISCV64MacroAssembler asm;

    Strips(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    /** Fills the constant vectors, for as many groups as vl says at 32 bits. */
    abstract void prepare(Lmul lmul);

    /** Does strips of {@link #CHARS} while they fit, and takes them off {@link #GROUPS}. */
    abstract void wideStrips();

    /** Does {@link #CHARS} and {@link #BYTES}, which are already off {@link #GROUPS}. */
    abstract void narrowStrip();

    final void strips() {
        Label narrow = new Label();
        Label few = new Label();
        Alphabet.choose(asm, IS_URL, alphabet -> {
            asm.li(SIXTY_TWO, alphabet.sixtyTwo);
            asm.li(SIXTY_THREE, alphabet.sixtyThree);
        });
        asm.emit(SLTIU, T0, GROUPS, FEWEST_FOR_WIDE);
        asm.branch(BNE, T0, ZERO, few);
        asm.li(T0, MOST_GROUPS);
        take(T0, WIDE);
        prepare(WIDE);
        wideStrips();
        asm.jmp(narrow);
        asm.bind(few);
        take(GROUPS, NARROW);
        prepare(NARROW);
        asm.bind(narrow);
        take(GROUPS, NARROW);
        asm.emit(SUB, GROUPS, GROUPS, T0);
        narrowStrip();
        asm.branch(BNE, GROUPS, ZERO, narrow);
    }

    /** Counting in groups keeps vsetvli from splitting one. Their number is left in t0. */
    private void take(Register groups, Lmul lmul) {
        asm.vsetvli(T0, groups, VectorType.of(Sew.E32, lmul));
        asm.emit(SLLI, CHARS, T0, 2);
        asm.emit(SUB, BYTES, CHARS, T0);
    }

    final void lanes(Register count, Lmul lmul) {
        asm.vsetvli(ZERO, count, VectorType.of(Sew.E8, lmul).keepingMaskedOff());
    }

    /** The factors of a group's four lanes. */
    final void setFactors(int... factors) {
        asm.li(T0, IntStream.range(0, factors.length).map(lane -> factors[lane] << Byte.SIZE * lane).sum());
        asm.vmv(FACTORS, T0);
    }
}
