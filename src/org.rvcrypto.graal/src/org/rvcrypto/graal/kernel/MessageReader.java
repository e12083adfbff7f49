// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;

/**
 * Reads 16-byte blocks at any address, in order, as two little-endian words each. It touches no byte outside the message.
 *
 * <p>Where misaligned loads are slow, a misaligned message is read as aligned words, and two neighbours are shifted together. The partial
 * words at both ends are read by bytes.
 */
public final class MessageReader {
    public static final int BLOCK = 16;

    private final RISCV64MacroAssembler asm;
    private final Register data;
    private final Register end;
    /** Bytes that were loaded but not yet handed out. */
    private final Register pending;
    /** Eight times the misalignment, and its complement to 64. */
    private final Register down;
    private final Register up;
    private final Register temp;
    private final List<Runnable> outOfLine = new ArrayList<>();
    private boolean shifting;

    /** Only {@code temp} is free between two reads. */
    public MessageReader(RISCV64MacroAssembler asm, Register data, Register end, Register pending, Register down, Register up, Register temp) {
        this.asm = asm;
        this.data = data;
        this.end = end;
        this.pending = pending;
        this.down = down;
        this.up = up;
        this.temp = temp;
    }

    /**
     * Emits code that reads a message of one block or more, once for each way of reading. That code finds {@code data} and {@code end}
     * moved by the same distance.
     */
    public void read(Runnable code) {
        if (asm.has(Extension.FAST_MISALIGNED)) {
            code.run();
            return;
        }
        Label aligned = new Label();
        Label done = new Label();
        asm.emit(ANDI, temp, data, 7);
        asm.branch(BEQ, temp, ZERO, aligned);
        align();
        shifting = true;
        code.run();
        shifting = false;
        asm.jmp(done);
        outOfLine.forEach(Runnable::run);
        outOfLine.clear();
        asm.bind(aligned);
        code.run();
        asm.bind(done);
    }

    /** Reads the next block, which lies this far beyond {@code data} and is not the last of the message. */
    public void peek(Register first, Register second, int offset) {
        asm.emit(LD, shifting ? temp : first, data, offset);
        asm.emit(LD, second, data, offset + 8);
        if (shifting) {
            shiftTogether(first, second);
        }
    }

    /** Moves {@code data} on, and reads the next block, which ends there. */
    public void take(Register first, Register second, int advance) {
        if (!shifting) {
            peek(first, second, advance - BLOCK);
            asm.emit(ADDI, data, data, advance);
            return;
        }
        Label partial = new Label();
        asm.emit(ADDI, data, data, advance);
        asm.branch(BEQ, data, end, partial);
        asm.emit(LD, second, data, -8);
        Label loaded = asm.here();
        asm.emit(LD, temp, data, -BLOCK);
        shiftTogether(first, second);
        outOfLine.add(() -> {
            asm.bind(partial);
            asm.emit(SRLI, first, down, 3);
            asm.emit(ADD, first, first, data);
            gather(second, first, -8);
            asm.jmp(loaded);
        });
    }

    private void align() {
        asm.emit(SLLI, down, temp, 3);
        asm.emit(ORI, up, data, 7);
        asm.emit(ADDI, up, up, 1);
        asm.li(pending, 0);
        gather(pending, up, 0);
        asm.emit(ORI, data, data, 7);
        asm.emit(ADDI, data, data, 1);
        asm.emit(ORI, end, end, 7);
        asm.emit(ADDI, end, end, 1);
        asm.emit(SUB, up, ZERO, down);
    }

    /** Shifts the bytes from {@code data + offset} up to {@code cursor + offset} into the low end of a word. */
    private void gather(Register word, Register cursor, int offset) {
        Label loop = asm.here();
        asm.emit(LBU, temp, cursor, offset - 1);
        asm.emit(ADDI, cursor, cursor, -1);
        asm.emit(SLLI, word, word, 8);
        asm.emit(OR, word, word, temp);
        asm.branch(BNE, cursor, data, loop);
    }

    /** The two aligned words are in {@link #temp} and {@code second}. */
    private void shiftTogether(Register first, Register second) {
        asm.emit(SLL, first, temp, up);
        asm.emit(SRL, temp, temp, down);
        asm.emit(OR, first, first, pending);
        asm.emit(SRL, pending, second, down);
        asm.emit(SLL, second, second, up);
        asm.emit(OR, second, second, temp);
    }
}
