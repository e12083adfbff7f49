// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.V0;
import static org.rvcrypto.graal.asm.VectorRegister.V2;
import static org.rvcrypto.graal.asm.VectorRegister.V4;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Between polynomials and strings of fields of a few bits, low first, in places of a {@link Workspace}. A string is aligned to 4. */
final class Bits {
    /** Gives what is stored for a value. The supplier loads what the coefficient was before. */
    interface Conversion {
        Term of(Group group, Term value, Supplier<Term> former);
    }

    private final Workspace work;
    private final Sponge sponge;
    private final int q;

    /** Words of the frame: where the next accepted field goes, and where the polynomial ends. */
    private final int cursor;
    private final int end;

    Bits(Workspace work, Sponge sponge, int q) {
        this.work = work;
        this.sponge = sponge;
        this.q = q;
        cursor = work.frame.word();
        end = work.frame.word();
    }

    /** The place of one string in a run. */
    static int at(int strings, int bits, int index) {
        return strings + index * bits * Ring.DEGREE / Byte.SIZE;
    }

    /** The key names the conversion. */
    void unpack(Object key, int polynomial, int string, int bits, Conversion conversion) {
        work.call(List.of("unpack", key, bits), () -> unpack(Ring.DEGREE, bits, bits, conversion), polynomial, string);
    }

    /** Each converted coefficient must fit its field. */
    void pack(Object key, int string, int polynomial, int bits, BiFunction<Group, Term, Term> conversion) {
        int fields = fieldsOfAGroup(bits);
        int words = fields * bits / Integer.SIZE;
        work.call(List.of("pack", key, bits), () -> Loop.emit(work.asm, q, new Loop.Shape(Ring.DEGREE / fields, 1, false, words, fields), group -> {
            Term word = null;
            for (int i = 0; i < fields; i++) {
                Term field = conversion.apply(group, group.get(1, i));
                int shift = i * bits % Integer.SIZE;
                word = shift == 0 ? field : word.or(field.shiftLeft(shift));
                if (shift + bits >= Integer.SIZE) {
                    group.set(0, i * bits / Integer.SIZE, word);
                    word = shift + bits == Integer.SIZE ? null : field.shiftRight(Integer.SIZE - shift);
                }
            }
        }), string, polynomial);
    }

    /**
     * Fills a polynomial with the fields of a hash that are below a bound. Its time tells which fields were not, and nothing of the others. It
     * writes up to a block's fields behind the polynomial, and 512 ints at the spare place.
     *
     * @param nonce the two bytes that follow the seed
     * @param spacing the bits from one field to the next
     */
    void sample(int polynomial, int spare, Sponge.Hash hash, int seed, int seedBytes, int nonce, int spacing, int bound) {
        RISCV64MacroAssembler asm = work.asm;
        int fields = hash.rate * Byte.SIZE / spacing;
        work.point(polynomial);
        asm.li(A6, hash.ending(nonce, 2));
        work.frame.call(List.of("sample", spare, hash, seed, spacing, bound), () -> {
            asm.emit(SD, A0, SP, cursor);
            asm.add(A0, A0, Ring.BYTES);
            asm.emit(SD, A0, SP, end);
            sponge.absorb(hash, seed, seedBytes, () -> asm.mv(A1, A6));
            Label again = asm.here();
            sponge.permute();
            work.point(spare);
            work.frame.address(A1, sponge.state);
            work.frame.callLoop(List.of("fields", spacing), () -> unpack(fields, spacing, Integer.SIZE - Integer.numberOfLeadingZeros(bound),
                    (_, field, _) -> field));
            work.point(spare, spare + fields * Integer.BYTES);
            asm.emit(LD, A2, SP, cursor);
            asm.li(A3, bound);
            work.frame.callLoop("filter", this::filter);
            asm.emit(SD, A2, SP, cursor);
            asm.emit(LD, A3, SP, end);
            asm.branch(BLTU, A2, A3, again);
        });
    }

    /** To a0 from a1. A field has the low bits of its space. */
    private void unpack(int count, int spacing, int bits, Conversion conversion) {
        int fields = fieldsOfAGroup(spacing);
        int unrolled = Math.max(1, 8 / fields);
        Loop.emit(work.asm, q, new Loop.Shape(count / fields, unrolled, false, fields, fields * spacing / Integer.SIZE), group -> {
            Map<Integer, Term> words = new HashMap<>();
            IntFunction<Term> word = index -> words.computeIfAbsent(index, _ -> group.getWord(1, index));
            for (int i = 0; i < fields; i++) {
                int place = i;
                int index = i * spacing / Integer.SIZE;
                int shift = i * spacing % Integer.SIZE;
                Term field = word.apply(index).shiftRight(shift);
                field = shift + bits > Integer.SIZE ? field.or(word.apply(index + 1).shiftLeft(Integer.SIZE - shift)) : field;
                field = shift + bits == Integer.SIZE ? field : group.and(field, (1 << bits) - 1);
                group.set(0, i, conversion.of(group, field, () -> group.get(0, place)));
            }
        });
    }

    /** Appends to a2 those ints from a0 up to a1 that are below a3. They are a multiple of 8. */
    private void filter() {
        RISCV64MacroAssembler asm = work.asm;
        Label again = asm.here();
        if (asm.has(Extension.V)) {
            asm.emit(SUB, A4, A1, A0);
            asm.emit(SRLI, A4, A4, 2);
            asm.vsetvli(A4, A4, VectorType.of(Sew.E32, Lmul.M2));
            asm.vle(Sew.E32, V2, A0);
            asm.emit(VectorOp.VMSLTU, V0, V2, A3);
            asm.emit(VectorOp.VCOMPRESS, V4, V2, V0);
            asm.vcpop(A5, V0, Masking.UNMASKED);
            asm.vse(Sew.E32, V4, A2);
            asm.emit(SH2ADD, A0, A4, A0);
            asm.emit(SH2ADD, A2, A5, A2);
        } else {
            Formula formula = new Formula(asm, List.of(A4, A5, A6, A7, T1, T2));
            Term from = formula.take(A0);
            Term to = formula.take(A2);
            for (int i = 0; i < 8; i++) {
                Term field = from.lookUp(LW, i * Integer.BYTES);
                to.store(SW, 0, field);
                to = field.isBelow(formula.read(A3)).shiftAndAdd(2, to);
            }
            formula.set(List.of(A0, A2), List.of(from.plus(8 * Integer.BYTES), to));
            formula.emit();
        }
        asm.branch(BNE, A0, A1, again);
    }

    /** So many fill whole ints. */
    private static int fieldsOfAGroup(int bits) {
        return Integer.SIZE / Integer.lowestOneBit(bits);
    }
}
