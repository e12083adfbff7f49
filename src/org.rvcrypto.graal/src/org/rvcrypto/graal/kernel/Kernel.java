// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * One way to compute a {@link Contract}. The body is a leaf that ends by falling off its last instruction. It may write any vector register
 * and the {@link #USABLE} ones, and may lower sp for a while if it wipes the secrets that it put there.
 *
 * @param needs the extensions beyond RV64GC. The body is emitted for exactly these, whatever else the CPU has.
 * @param parts the kernels of other routines that it is made of. A kernel that calls some is the one kind that is no leaf: it saves ra, and
 * restores it.
 */
public record Kernel(String name, Set<Extension> needs, Timing timing, Consumer<RISCV64MacroAssembler> body, List<Part> parts) {
    /** Where a kernel finds the addresses of those that it calls. */
    public static final List<Register> CALLEES = List.of(T3, T4, T5);
    /** All but ra, sp, gp, tp, the frame pointer, and the two that VMs reserve for the thread (s7) and the heap base (s11). */
    public static final List<Register> USABLE = List.of(A0, A1, A2, A3, A4, A5, A6, A7, T0, T1, T2, T3, T4, T5, T6,
            S1, S2, S3, S4, S5, S6, S8, S9, S10);

    /** A kernel as a position-independent function with its constants, and the integer registers that it writes. */
    public record Code(byte[] bytes, List<Register> clobbers) {
    }

    /** @param kernel the kernel whose code is built in, and which must therefore be the chosen one; or null, to call whichever is chosen */
    public record Part(Contract routine, String kernel) {
        public boolean isCalled() {
            return kernel == null;
        }
    }

    public Kernel {
        needs = Collections.unmodifiableSet(needs.isEmpty() ? EnumSet.noneOf(Extension.class) : EnumSet.copyOf(needs));
    }

    public Kernel(String name, Set<Extension> needs, Timing timing, Consumer<RISCV64MacroAssembler> body) {
        this(name, needs, timing, body, List.of());
    }

    public Kernel(String name, Timing timing, Consumer<RISCV64MacroAssembler> body, Extension... needs) {
        this(name, Set.of(needs), timing, body);
    }

    /** Calls one of the {@link #CALLEES}, whose address the kernel has saved so far above sp. It writes t1 and ra. */
    public static void callSaved(RISCV64MacroAssembler asm, int slot) {
        asm.emit(MemoryOp.LD, T1, SP, slot);
        asm.jalr(RA, T1, 0);
    }

    public Kernel madeOf(Part... others) {
        return new Kernel(name, needs, timing, body, List.of(others));
    }

    /** The same kernel, which ends by clearing every register that it may have written, but for its result. */
    public Kernel scrubbing(boolean hasResult) {
        return new Kernel(name, needs, timing, asm -> {
            List<Register> written = asm.writtenBy(() -> body.accept(asm));
            if (needs.contains(Extension.V) && !(body instanceof Scrub.OfOwnVectors)) {
                Scrub.vectors(asm);
            }
            Scrub.integers(asm, written.stream().filter(register -> USABLE.contains(register) && !(hasResult && register.equals(A0))).toList());
        }, parts);
    }

    public int calledParts() {
        return (int) parts.stream().filter(Part::isCalled).count();
    }

    public boolean runsOn(CpuTarget target) {
        return needs.stream().allMatch(target::has);
    }

    /** The caller owes a call of {@code emitConstants}. */
    public void emit(RISCV64MacroAssembler asm) {
        asm.forTarget(ownTarget(), () -> body.accept(asm));
    }

    /** Where the constants begin in the assembled code. */
    public int instructionBytes() {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(ownTarget());
        asm.assemble(() -> {
            body.accept(asm);
            asm.ret();
        }, asm::reset);
        return asm.position();
    }

    public Code assemble() {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(ownTarget());
        asm.assemble(() -> {
            body.accept(asm);
            asm.ret();
            asm.emitConstants();
        }, asm::reset);
        List<Register> clobbers = calledParts() > 0 ? USABLE : asm.writtenRegisters().stream().filter(register -> !register.equals(SP)).toList();
        if (!USABLE.containsAll(clobbers)) {
            throw new IllegalStateException("kernel " + name + " writes a reserved register among " + clobbers);
        }
        return new Code(asm.close(true), clobbers);
    }

    private CpuTarget ownTarget() {
        return CpuTarget.of(Extension.onBaseline(needs));
    }

    @Override
    public String toString() {
        return name;
    }
}
