// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.family.array.Element.BYTE;
import static org.rvcrypto.graal.family.array.Element.CHAR;
import static org.rvcrypto.graal.family.array.Element.INT;
import static org.rvcrypto.graal.family.array.Element.LONG;
import static org.rvcrypto.graal.family.array.Element.SHORT;
import static org.rvcrypto.graal.family.array.Element.UNSIGNED_BYTE;

import java.util.List;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.array.runtime.ArrayCases;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The routines on arrays and strings. None is for secrets, so none promises anything about its timing.
 *
 * <p>Lengths count elements, unless their names say bytes. Elements are aligned to their size, and a source never overlaps its destination. A
 * kernel writes only its range, and never part of an element. It may read all of each aligned 8-byte word that its range touches: such a word
 * lies on the same page.
 */
public final class ArrayRoutines {
    /** 1 if the bytes are the same, else 0. */
    public static final Routine EQUALS = Routine.onArrays("int array_equals(address a, address b, long bytes)")
            .testedBy(ArrayCases.EQUALS, 0x938d03e4cebb345aL).tiers(() -> tiers(CompareVector::equal, CompareScalar::equal));
    /** The index of the first element that differs, or -1. Elements have 2^scale bytes, and may start at any address. */
    public static final Routine MISMATCH = Routine.onArrays("int array_mismatch(address a, address b, int length, int scale)")
            .testedBy(ArrayCases.MISMATCH, 0x36e6b98ab2474cacL).tiers(() -> withZbb(CompareVector::mismatch, CompareScalar::mismatch));

    /** As {@link String#compareTo}. */
    public static final Routine COMPARE_LATIN1 = order("latin1", UNSIGNED_BYTE).testedBy(ArrayCases.ORDER_BYTES, 0x340050380618d168L);
    public static final Routine COMPARE_UTF16 = order("utf16", CHAR).testedBy(ArrayCases.ORDER_CHARS, 0xda0e738d58e09c6dL);
    public static final Routine COMPARE_LATIN1_TO_UTF16 = order("latin1_to_utf16").testedBy(ArrayCases.ORDER_MIXED, 0x4ddcdf752bb6cffaL)
            .tiers(() -> tiers(asm -> CompareVector.order(asm, UNSIGNED_BYTE, CHAR), CompareScalar::orderMixed));

    /** Stores the low bits of the value in each element. */
    public static final Routine FILL_BYTES = fill("bytes", BYTE).testedBy(ArrayCases.FILL_BYTES, 0x51349a7f65e56990L);
    public static final Routine FILL_SHORTS = fill("shorts", SHORT).testedBy(ArrayCases.FILL_SHORTS, 0xf8898d0acf763f19L);
    public static final Routine FILL_INTS = fill("ints", INT).testedBy(ArrayCases.FILL_INTS, 0x0df41aa1f352c752L);
    public static final Routine FILL_LONGS = fill("longs", LONG).testedBy(ArrayCases.FILL_LONGS, 0xc17e0e9cda1de190L);
    /**
     * For native images, as HotSpot has copies of its own. The ranges may overlap if {@code out <= in}. The source may start at any address, and
     * is then read in units as large as that allows.
     */
    public static final Routine COPY_LONGS = Routine.onArrays("void array_copy_longs(address in, address out, long length)")
            .testedBy(ArrayCases.COPY_LONGS, 0xb553702302901a50L).tiers(() -> tiers(Copy::vector, Copy::scalar));

    /** The first index from {@code from} up to {@code to} that holds the value, or -1. The value is zero-extended, and {@code from <= to}. */
    public static final Routine INDEX_OF_BYTE = indexOf("byte", UNSIGNED_BYTE).testedBy(ArrayCases.INDEX_OF_BYTE, 0x4a23bb88abe51995L);
    public static final Routine INDEX_OF_CHAR = indexOf("char", CHAR).testedBy(ArrayCases.INDEX_OF_CHAR, 0x21a280ddb5a4c06fL);
    /** The number of bytes before the first negative one. */
    public static final Routine COUNT_POSITIVES = Routine.onArrays("int array_count_positives(address data, int length)")
            .testedBy(ArrayCases.COUNT_POSITIVES, 0x5ec582f7ee30caacL).tiers(() -> withZbb(SearchVector::countPositives,
                    SearchScalar::countPositives));

    /** Zero-extends bytes to chars. */
    public static final Routine INFLATE = Routine.onArrays("void array_inflate(address in, address out, int length)")
            .testedBy(ArrayCases.INFLATE, 0x73e724bcf630a508L).tiers(() -> tiers(Inflate::vector, Inflate::scalar));
    /** Copies chars to bytes up to the first that is outside the character set, and returns their number. It writes no further byte. */
    public static final Routine COMPRESS_TO_LATIN1 = compress("latin1", 0xff).testedBy(ArrayCases.TO_LATIN1, 0x4a2608a884de5479L);
    public static final Routine COMPRESS_TO_ASCII = compress("ascii", 0x7f).testedBy(ArrayCases.TO_ASCII, 0x00946a755a709afcL);

    /** For each element in turn, {@code hash = 31 * hash + element}. */
    public static final Routine HASH_UNSIGNED_BYTES = hash("unsigned_bytes", UNSIGNED_BYTE).testedBy(ArrayCases.HASH_BYTES, 0xbffd0dabb48c9517L);
    public static final Routine HASH_BYTES = hash("bytes", BYTE).testedBy(ArrayCases.HASH_BYTES, 0x9fb98077113341d0L);
    public static final Routine HASH_CHARS = hash("chars", CHAR).testedBy(ArrayCases.HASH_SHORTS, 0x08eb12cf2d596c3bL);
    public static final Routine HASH_SHORTS = hash("shorts", SHORT).testedBy(ArrayCases.HASH_SHORTS, 0xc339669e5e00671bL);
    public static final Routine HASH_INTS = hash("ints", INT).testedBy(ArrayCases.HASH_INTS, 0xbf8b5d6766959c74L);

    public static final Family FAMILY = new Family(ArrayRoutines.class, List.of(EQUALS, MISMATCH, COMPARE_LATIN1, COMPARE_UTF16,
            COMPARE_LATIN1_TO_UTF16,
            FILL_BYTES, FILL_SHORTS, FILL_INTS, FILL_LONGS, COPY_LONGS, INDEX_OF_BYTE, INDEX_OF_CHAR, COUNT_POSITIVES, INFLATE, COMPRESS_TO_LATIN1,
            COMPRESS_TO_ASCII, HASH_UNSIGNED_BYTES, HASH_BYTES, HASH_CHARS, HASH_SHORTS, HASH_INTS), List.of(), List.of());

    private ArrayRoutines() {
    }

    private static Routine order(String name) {
        return Routine.onArrays("int array_compare_" + name + "(address a, address b, int bytesOfA, int bytesOfB)");
    }

    private static Routine order(String name, Element element) {
        return order(name).tiers(() -> withZbb(asm -> CompareVector.order(asm, element, element), asm -> CompareScalar.order(asm, element)));
    }

    private static Routine fill(String name, Element element) {
        return Routine.onArrays("void array_fill_" + name + "(address out, int length, " + (element == LONG ? "long" : "int") + " value)")
                .tiers(() -> tiers(asm -> Fill.vector(asm, element), asm -> Fill.scalar(asm, element)));
    }

    private static Routine indexOf(String name, Element element) {
        return Routine.onArrays("int array_index_of_" + name + "(address data, int from, int to, int value)")
                .tiers(() -> withZbb(asm -> SearchVector.indexOf(asm, element), asm -> SearchScalar.indexOf(asm, element)));
    }

    private static Routine compress(String name, int largest) {
        return Routine.onArrays("int array_compress_to_" + name + "(address in, address out, int length)")
                .tiers(() -> tiers(asm -> Compress.vector(asm, largest), asm -> Compress.scalar(asm, largest)));
    }

    private static Routine hash(String name, Element element) {
        return Routine.onArrays("int array_hash_" + name + "(address data, int length, int hash)")
                .tiers(() -> tiers(asm -> PolynomialHash.vector(asm, element), asm -> PolynomialHash.scalar(asm, element)));
    }

    private static List<Kernel> tiers(Consumer<RISCV64MacroAssembler> vector, Consumer<RISCV64MacroAssembler> scalar) {
        return List.of(new Kernel("vector", Timing.TABLES, vector, Extension.V), new Kernel("scalar", Timing.TABLES, scalar));
    }

    private static List<Kernel> withZbb(Consumer<RISCV64MacroAssembler> vector, Consumer<RISCV64MacroAssembler> scalar) {
        List<Kernel> plain = tiers(vector, scalar);
        return List.of(plain.getFirst(), new Kernel("scalar-zbb", Timing.TABLES, scalar, Extension.ZBB), plain.getLast());
    }
}
