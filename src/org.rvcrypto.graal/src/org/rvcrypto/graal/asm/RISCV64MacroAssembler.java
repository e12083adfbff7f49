// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Short sequences that pick the best instructions the target has. Only the methods that say so take a {@link #scratch} register, which is
 * for compiled Java: a kernel owns t0 to t2 and names its temporaries itself.
 */
public final class RISCV64MacroAssembler extends RISCV64VectorAssembler {
    /** A register borrowed until the end of a try block. */
    public final class Scratch implements AutoCloseable {
        private final Register register = freeScratch.pop();

        public Register register() {
            return register;
        }

        @Override
        public void close() {
            freeScratch.push(register);
        }
    }

    private record Data(Label label, byte[] bytes) {
    }

    /** Far jumps and calls take t1 without asking. */
    private final Deque<Register> freeScratch = new ArrayDeque<>(List.of(T0, T2));
    private final List<Data> constants = new ArrayList<>();

    public RISCV64MacroAssembler(CpuTarget target) {
        super(target);
    }

    public Scratch scratch() {
        if (freeScratch.isEmpty()) {
            throw new AssemblerException("out of scratch registers");
        }
        return new Scratch();
    }

    /** A new label, bound here. */
    public Label here() {
        Label label = new Label();
        bind(label);
        return label;
    }

    public void mv(Register rd, Register source) {
        if (!rd.equals(source)) {
            emit(ADDI, rd, source, 0);
        }
    }

    public void not(Register rd, Register source) {
        emit(XORI, rd, source, -1);
    }

    public void ret() {
        jalr(ZERO, RA, 0);
    }

    /** Loads any value, in up to eight instructions. */
    public void li(Register rd, long value) {
        int low = Encoding.lower12(value);
        if (value == low) {
            emit(ADDI, rd, ZERO, value);
            return;
        }
        if (value == (int) value) {
            lui(rd, Encoding.upper20((int) value));
        } else if (value > 0 && (value & value + 1) == 0) {
            emit(ADDI, rd, ZERO, -1);
            emit(SRLI, rd, rd, Long.numberOfLeadingZeros(value));
            return;
        } else {
            int zeros = Long.numberOfTrailingZeros(value - low);
            li(rd, value - low >> zeros);
            emit(SLLI, rd, rd, zeros);
        }
        if (low != 0) {
            emit(value == (int) value ? ADDIW : ADDI, rd, rd, low);
        }
    }

    /** Loads any value in up to three instructions, from the {@link #constant}s if need be. */
    public void loadNumber(Register rd, long value) {
        long significant = value >> Long.numberOfTrailingZeros(value);
        if (significant == (int) significant && Encoding.lower12(value) == 0 || value == (int) value || (value & value + 1) == 0) {
            li(rd, value);
        } else {
            load(MemoryOp.LD, rd, constant(value));
        }
    }

    /** rd = base + (index << shift). Without Zba it takes a scratch register. */
    public void addScaled(Register rd, Register base, Register index, int shift) {
        if (shift == 0) {
            emit(ADD, rd, base, index);
        } else if (shift <= 3 && has(Extension.ZBA)) {
            emit(shift == 1 ? RegisterOp.SH1ADD : shift == 2 ? RegisterOp.SH2ADD : RegisterOp.SH3ADD, rd, index, base);
        } else {
            try (Scratch scaled = scratch()) {
                emit(SLLI, scaled.register(), index, shift);
                emit(ADD, rd, base, scaled.register());
            }
        }
    }

    /** Extends the low 8, 16 or 32 bits. */
    public void signExtend(Register rd, Register source, int bits) {
        if (bits == 32) {
            emit(ADDIW, rd, source, 0);
        } else if (has(Extension.ZBB) && (bits == 8 || bits == 16)) {
            emit(bits == 8 ? UnaryOp.SEXT_B : UnaryOp.SEXT_H, rd, source);
        } else {
            emit(SLLI, rd, source, 64 - bits);
            emit(SRAI, rd, rd, 64 - bits);
        }
    }

    /** Keeps the low 1 to 63 bits. */
    public void zeroExtend(Register rd, Register source, int bits) {
        if (bits < 12) {
            emit(ANDI, rd, source, (1 << bits) - 1);
        } else if (bits == 16 && (has(Extension.ZBB) || has(Extension.ZBKB))) {
            emit(UnaryOp.ZEXT_H, rd, source);
        } else if (bits == 32 && has(Extension.ZBA)) {
            emit(ADD_UW, rd, source, ZERO);
        } else {
            emit(SLLI, rd, source, 64 - bits);
            emit(SRLI, rd, rd, 64 - bits);
        }
    }

    /** rd = the smaller of rd and a limit, unsigned. It may branch, so it is for lengths, never for secrets. */
    public void limit(Register rd, Register limit) {
        if (has(Extension.ZBB)) {
            emit(MINU, rd, rd, limit);
        } else {
            Label within = new Label();
            branch(BranchOp.BGEU, limit, rd, within);
            mv(rd, limit);
            bind(within);
        }
    }

    /** Adds any value. Takes a scratch register if that exceeds 12 bits. */
    public void add(Register rd, Register source, long value) {
        if (value == 0) {
            mv(rd, source);
        } else if (Encoding.isImm12(value)) {
            emit(ADDI, rd, source, value);
        } else {
            try (Scratch addend = scratch()) {
                li(addend.register(), value);
                emit(ADD, rd, source, addend.register());
            }
        }
    }

    /** Loads or stores at any offset. Takes a scratch register if that exceeds 12 bits. */
    public void access(MemoryOp op, Register value, Register base, int offset) {
        if (Encoding.isImm12(offset)) {
            emit(op, value, base, offset);
            return;
        }
        try (Scratch address = scratch()) {
            int low = Encoding.lower12(offset);
            li(address.register(), (long) offset - low);
            emit(ADD, address.register(), address.register(), base);
            emit(op, value, address.register(), low);
        }
    }

    /** The label of read-only data, 8-byte aligned, that {@link #emitConstants} puts among the code. Equal data is stored once. */
    public Label constant(byte[] bytes) {
        for (Data known : constants) {
            if (Arrays.equals(known.bytes, bytes)) {
                return known.label;
            }
        }
        constants.add(new Data(new Label(), bytes.clone()));
        return constants.getLast().label;
    }

    public Label constant(int[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(values);
        return constant(bytes.array());
    }

    public Label constant(long... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(values);
        return constant(bytes.array());
    }

    /** Call it once, where control cannot fall in. Returns the length of the constant at each position. */
    public NavigableMap<Integer, Integer> emitConstants() {
        NavigableMap<Integer, Integer> lengths = new TreeMap<>();
        for (Data constant : constants) {
            while (position() % Long.BYTES != 0) {
                emitByte(0);
            }
            bind(constant.label);
            lengths.put(position(), constant.bytes.length);
            for (byte value : constant.bytes) {
                emitByte(value);
            }
        }
        if (position() % 2 != 0) {
            emitByte(0);
        }
        constants.clear();
        return lengths;
    }

    @Override
    public void reset() {
        super.reset();
        constants.clear();
    }
}
