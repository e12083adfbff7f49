// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Encoding.integer;

import java.util.BitSet;
import java.util.List;
import jdk.graal.compiler.asm.AbstractAddress;
import jdk.graal.compiler.asm.Assembler;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import jdk.vm.ci.riscv64.RISCV64.CPUFeature;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The scalar instructions, one call for each, with operands in assembly order. An instruction comes out compressed where it can, unless it
 * is emitted inside {@link #uncompressed}.
 */
public abstract class RISCV64Assembler extends Assembler<CPUFeature> {
    public static final int FENCE_WRITE = 1;
    public static final int FENCE_READ = 2;
    public static final int NOP = 0x13;

    private final BitSet written = new BitSet();
    private CpuTarget target;
    private boolean mayCompress = true;

    protected RISCV64Assembler(CpuTarget target) {
        super(target.description(), target.features());
        this.target = target;
    }

    public final boolean has(Extension extension) {
        return target.has(extension);
    }

    /** Emits code for another target, such as a kernel for exactly its own extensions. */
    public final void forTarget(CpuTarget other, Runnable code) {
        CpuTarget outer = target;
        target = other;
        try {
            code.run();
        } finally {
            target = outer;
        }
    }

    /** Emits a sequence whose shape something else reads or patches. */
    public final void uncompressed(Runnable code) {
        boolean outer = mayCompress;
        mayCompress = false;
        try {
            code.run();
        } finally {
            mayCompress = outer;
        }
    }

    /** The x and f registers that the code so far may write. */
    public final List<Register> writtenRegisters() {
        return written.stream().mapToObj(RISCV64.allRegisters::get).filter(register -> !register.equals(Abi.ZERO)).toList();
    }

    /** Emits the code, and returns the registers that it alone may write. */
    public final List<Register> writtenBy(Runnable code) {
        BitSet before = (BitSet) written.clone();
        written.clear();
        code.run();
        List<Register> own = writtenRegisters();
        written.or(before);
        return own;
    }

    public final void emit(RegisterOp op, Register rd, Register rs1, Register rs2) {
        require(op, op.providers);
        instruction(op.encode(integer(rd), integer(rs1), integer(rs2)), rd);
    }

    public final void emit(ImmediateOp op, Register rd, Register rs1, long immediate) {
        require(op, op.providers);
        instruction(op.encode(integer(rd), integer(rs1), immediate), rd);
    }

    public final void emit(UnaryOp op, Register rd, Register rs1) {
        require(op, op.providers);
        instruction(op.encode(integer(rd), integer(rs1)), rd);
    }

    public final void emit(MemoryOp op, Register value, Register base, int offset) {
        require(op, op.providers);
        instruction(op.encode(value, base, offset), op.isStore() ? Abi.ZERO : value);
    }

    public final void emit(AtomicOp op, int bits, AtomicOp.Ordering ordering, Register rd, Register source, Register address) {
        require(op, Extension.A);
        instruction(op.encode(bits, ordering, integer(rd), integer(address), integer(source)), rd);
    }

    /** Rounds to nearest even, as Java does, whatever the frm register holds. */
    public final void emit(FloatOp op, Register... registers) {
        emit(op, FloatOp.Rounding.RNE, registers);
    }

    public final void emit(FloatOp op, FloatOp.Rounding rounding, Register... registers) {
        require(op, op.provider());
        instruction(op.encode(rounding, registers), registers[0]);
    }

    public final void emit(CsrOp op, Register rd, int csr, Register source) {
        csr(op, false, rd, csr, integer(source));
    }

    public final void emit(CsrOp op, Register rd, int csr, int immediate) {
        csr(op, true, rd, csr, Encoding.unsigned(immediate, 5));
    }

    private void csr(CsrOp op, boolean immediate, Register rd, int csr, int source) {
        if (op.takesImmediate() != immediate) {
            throw new AssemblerException(op + " takes " + (immediate ? "a register" : "an immediate"));
        }
        instruction(Encoding.formatI(Encoding.SYSTEM, op.funct3, integer(rd), source, Encoding.unsigned(csr, 12)), rd);
    }

    /** The immediate is signed, as the instruction treats it. */
    public final void lui(Register rd, int upper20) {
        instruction(Encoding.formatU(Encoding.LUI, integer(rd), upper20), rd);
    }

    public final void auipc(Register rd, int upper20) {
        instruction(Encoding.formatU(Encoding.AUIPC, integer(rd), upper20), rd);
    }

    public final void jalr(Register link, Register base, int offset) {
        instruction(Encoding.formatI(Encoding.JALR, 0, integer(link), integer(base), Encoding.signed(offset, 12)), link);
        transferred(link);
    }

    /** Takes two unions of {@link #FENCE_READ} and {@link #FENCE_WRITE}. */
    public final void fence(int predecessors, int successors) {
        instruction(Encoding.formatI(Encoding.MISC_MEM, 0, 0, 0, Encoding.unsigned(predecessors, 4) << 4 | Encoding.unsigned(successors, 4)));
    }

    /** Orders everything but earlier stores before later loads. */
    public final void fenceTso() {
        instruction(Encoding.formatI(Encoding.MISC_MEM, 0, 0, 0, 0x833));
    }

    public final void fenceI() {
        instruction(Encoding.formatI(Encoding.MISC_MEM, 1, 0, 0, 0));
    }

    /** Counts as a call, since Linux spoils the vector state in it. */
    public final void ecall() {
        instruction(Encoding.formatI(Encoding.SYSTEM, 0, 0, 0, 0));
        transferred(Abi.RA);
    }

    public final void ebreak() {
        instruction(Encoding.formatI(Encoding.SYSTEM, 0, 0, 0, 1));
    }

    public final void nop() {
        instruction(NOP);
    }

    /** A write to the read-only cycle counter, which assemblers call unimp. */
    @Override
    public final void halt() {
        emit(CsrOp.CSRRW, Abi.ZERO, 0xc00, Abi.ZERO);
    }

    @Override
    public final void align(int modulus) {
        if (position() % 4 != 0 && modulus >= 4) {
            emitShort(Compressor.compress(NOP));
        }
        while (position() % modulus != 0) {
            emitInt(NOP);
        }
    }

    @Override
    public final void ensureUniquePC() {
        nop();
    }

    @Override
    public final AbstractAddress makeAddress(int transferSize, Register base, int displacement) {
        return new RISCV64Address(base, displacement);
    }

    /** Code reaches data by an auipc pair that is patched in place, so there is no address to hand out. */
    @Override
    public final AbstractAddress getPlaceholder(int instructionStartPosition) {
        return null;
    }

    /** Follows an unconditional jump, or a call if the link register is not zero. */
    abstract void transferred(Register link);

    final boolean compresses() {
        return mayCompress && has(Extension.C);
    }

    final void require(Object instruction, Extension... anyOf) {
        for (Extension extension : anyOf) {
            if (has(extension)) {
                return;
            }
        }
        if (anyOf.length > 0) {
            throw new AssemblerException(instruction + " needs " + anyOf[0] + ", which the target lacks");
        }
    }

    final void instruction(int word, Register destination) {
        writes(destination);
        instruction(word);
    }

    final void instruction(int word) {
        int half = compresses() ? Compressor.compress(word) : Compressor.NONE;
        if (half == Compressor.NONE) {
            emitInt(word);
        } else {
            emitShort(half);
        }
    }

    final void writes(Register register) {
        written.set(register.number);
    }
}
