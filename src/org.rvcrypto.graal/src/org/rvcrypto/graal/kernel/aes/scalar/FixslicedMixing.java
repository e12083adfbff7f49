// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;

/**
 * MixColumns and its inverse on {@link BitPlanes} whose rows have not been shifted. If ShiftRows is owed k times, the byte below (r, c)
 * is the one at (r + 1, c + k). Let R fetch that byte, and c = a + Ra. Then, with two rotations of each plane either way:
 * <pre>
 * MixColumns(a)    = Ra + 2c + R^2 c
 * InvMixColumns(a) = u + d + R^2 d      where u = a + 2c and d = c + 4u
 * </pre>
 */
final class FixslicedMixing {
    private static final int LANES = 2;

    private final RISCV64MacroAssembler asm;
    private final List<Register> input;
    private final List<Register> output;
    private final List<Register> rotated;
    private final List<Register> wrapped;
    private final Register nearMask;
    private final Register farMask;

    /** The input is overwritten. Takes six more registers to work in. */
    FixslicedMixing(RISCV64MacroAssembler asm, List<Register> input, List<Register> output, List<Register> work) {
        this.asm = asm;
        this.input = input;
        this.output = output;
        rotated = work.subList(0, LANES);
        wrapped = work.subList(LANES, 2 * LANES);
        nearMask = work.get(2 * LANES);
        farMask = work.get(2 * LANES + 1);
    }

    void emit(boolean encrypt, int drift) {
        int farColumns = 2 * drift % 4;
        loadMask(nearMask, drift);
        loadMask(farMask, farColumns);
        List<Register> sums = encrypt ? input : output;
        Strands near = new Strands(asm);
        for (int plane = 0; plane < 8; plane++) {
            Strands.Strand strand = near.add();
            rotate(strand, output.get(plane), input.get(plane), 1, drift, nearMask, wrapped.get(plane % LANES));
            strand.then(XOR, sums.get(plane), input.get(plane), output.get(plane));
        }
        near.emit(LANES);
        if (encrypt) {
            addMultiple(output, sums, 2);
        } else {
            addMultiple(input, sums, 2);
            addMultiple(sums, input, 4);
        }
        Strands far = new Strands(asm);
        for (int plane = 0; plane < 8; plane++) {
            Strands.Strand strand = far.add();
            Register opposite = rotated.get(plane % LANES);
            rotate(strand, opposite, sums.get(plane), 2, farColumns, farMask, wrapped.get(plane % LANES));
            if (!encrypt) {
                strand.then(XOR, output.get(plane), sums.get(plane), input.get(plane));
            }
            strand.then(XOR, output.get(plane), output.get(plane), opposite);
        }
        far.emit(LANES);
    }

    /** Selects the columns that can fetch from so many further on without wrapping round. */
    private void loadMask(Register mask, int columns) {
        if (columns > 0) {
            asm.load(LD, mask, asm.constant((0xffff >> 4 * columns) * 0x0001000100010001L));
        }
    }

    /** target(r, c) = source(r + rows, c + columns), both modulo 4. */
    private void rotate(Strands.Strand strand, Register target, Register source, int rows, int columns, Register mask, Register other) {
        if (columns == 0) {
            rotateRows(strand, target, source, rows, other);
        } else if (asm.has(Extension.ZBB)) {
            strand.then(RORI, other, source, 16 * rows + 4 * columns).then(AND, other, other, mask);
            strand.then(RORI, target, source, 16 * (rows - 1) + 4 * columns).then(ANDN, target, target, mask).then(OR, target, target, other);
        } else {
            strand.then(SRLI, other, source, 4 * columns).then(SLLI, target, source, 16 - 4 * columns);
            strand.then(XOR, other, other, target).then(AND, other, other, mask).then(XOR, target, target, other);
            rotateRows(strand, target, target, rows, other);
        }
    }

    private void rotateRows(Strands.Strand strand, Register target, Register source, int rows, Register other) {
        if (asm.has(Extension.ZBB)) {
            strand.then(RORI, target, source, 16 * rows);
        } else {
            strand.then(SLLI, other, source, 64 - 16 * rows).then(SRLI, target, source, 16 * rows).then(OR, target, target, other);
        }
    }

    private void addMultiple(List<Register> target, List<Register> source, int factor) {
        for (int from = 0; from < 8; from++) {
            for (int bits = AesField.multiply(1 << from, factor); bits != 0; bits &= bits - 1) {
                Register plane = target.get(Integer.numberOfTrailingZeros(bits));
                asm.emit(XOR, plane, plane, source.get(from));
            }
        }
    }
}
