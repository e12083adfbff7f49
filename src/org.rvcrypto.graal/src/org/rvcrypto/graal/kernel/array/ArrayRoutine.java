// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.array;

import static org.rvcrypto.graal.kernel.array.Element.*;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * What an array kernel computes, and its contract.
 *
 * <p>Arguments arrive in a0 and up, an int sign-extended; a result is the low 32 bits of a0. Lengths count elements and may be zero, unless
 * said otherwise. Elements are aligned to their size, and a source never overlaps its destination. A kernel writes only its range, and
 * never part of an element. It may read all of each aligned 8-byte word that its range touches: such a word lies on the same page.
 */
public enum ArrayRoutine {
    /** 1 if the bytes are the same, else 0. */
    EQUALS(int.class, "a", "b", "bytes"),
    /** The index of the first element that differs, or -1. Elements have 2^scale bytes, and may start at any address. */
    MISMATCH(int.class, "a", "b", "int length", "int scale"),
    /** As {@link String#compareTo}. Both lengths count bytes. */
    COMPARE_LATIN1(int.class, "a", "b", "int bytesOfA", "int bytesOfB"),
    COMPARE_UTF16(int.class, "a", "b", "int bytesOfA", "int bytesOfB"),
    COMPARE_LATIN1_TO_UTF16(int.class, "a", "b", "int bytesOfA", "int bytesOfB"),
    /** Stores the low bits of the value in each element. */
    FILL_BYTES(void.class, "out", "int length", "int value"),
    FILL_SHORTS(void.class, "out", "int length", "int value"),
    FILL_INTS(void.class, "out", "int length", "int value"),
    FILL_LONGS(void.class, "out", "int length", "value"),
    /** For native images, as HotSpot has copies of its own. The ranges may overlap if {@code out <= in}. */
    COPY_LONGS(void.class, "in", "out", "length"),
    /** The first index from {@code from} up to {@code to} that holds the value, or -1. The value is zero-extended, and {@code from <= to}. */
    INDEX_OF_BYTE(int.class, "data", "int from", "int to", "int value"),
    INDEX_OF_CHAR(int.class, "data", "int from", "int to", "int value"),
    /** The number of bytes before the first negative one. */
    COUNT_POSITIVES(int.class, "data", "int length"),
    /** Zero-extends bytes to chars. */
    INFLATE(void.class, "in", "out", "int length"),
    /** Copies chars to bytes up to the first that is above 0xff, and returns their number. It writes no further byte. */
    COMPRESS_TO_LATIN1(int.class, "in", "out", "int length"),
    /** As {@link #COMPRESS_TO_LATIN1}, up to the first above 0x7f. */
    COMPRESS_TO_ASCII(int.class, "in", "out", "int length"),
    /** For each element in turn, {@code hash = 31 * hash + element}. */
    HASH_UNSIGNED_BYTES(int.class, "data", "int length", "int hash"),
    HASH_BYTES(int.class, "data", "int length", "int hash"),
    HASH_CHARS(int.class, "data", "int length", "int hash"),
    HASH_SHORTS(int.class, "data", "int length", "int hash"),
    HASH_INTS(int.class, "data", "int length", "int hash");

    private final Class<?> result;
    private final List<String> parameters;

    ArrayRoutine(Class<?> result, String... parameters) {
        this.result = result;
        this.parameters = List.of(parameters);
    }

    /** Best first. The last runs on every CPU. */
    public List<Kernel> kernels() {
        return switch (this) {
            case EQUALS -> tiers(CompareVector::equal, CompareScalar::equal);
            case MISMATCH -> withZbb(CompareVector::mismatch, CompareScalar::mismatch);
            case COMPARE_LATIN1 -> withZbb(asm -> CompareVector.order(asm, UNSIGNED_BYTE, UNSIGNED_BYTE),
                    asm -> CompareScalar.order(asm, UNSIGNED_BYTE));
            case COMPARE_UTF16 -> withZbb(asm -> CompareVector.order(asm, CHAR, CHAR), asm -> CompareScalar.order(asm, CHAR));
            case COMPARE_LATIN1_TO_UTF16 -> tiers(asm -> CompareVector.order(asm, UNSIGNED_BYTE, CHAR), CompareScalar::orderMixed);
            case FILL_BYTES -> fill(BYTE);
            case FILL_SHORTS -> fill(SHORT);
            case FILL_INTS -> fill(INT);
            case FILL_LONGS -> fill(LONG);
            case COPY_LONGS -> tiers(Copy::vector, Copy::scalar);
            case INDEX_OF_BYTE -> withZbb(asm -> SearchVector.indexOf(asm, UNSIGNED_BYTE), asm -> SearchScalar.indexOf(asm, UNSIGNED_BYTE));
            case INDEX_OF_CHAR -> withZbb(asm -> SearchVector.indexOf(asm, CHAR), asm -> SearchScalar.indexOf(asm, CHAR));
            case COUNT_POSITIVES -> withZbb(SearchVector::countPositives, SearchScalar::countPositives);
            case INFLATE -> tiers(Inflate::vector, Inflate::scalar);
            case COMPRESS_TO_LATIN1 -> compress(0xff);
            case COMPRESS_TO_ASCII -> compress(0x7f);
            case HASH_UNSIGNED_BYTES -> hash(UNSIGNED_BYTE);
            case HASH_BYTES -> hash(BYTE);
            case HASH_CHARS -> hash(CHAR);
            case HASH_SHORTS -> hash(SHORT);
            case HASH_INTS -> hash(INT);
        };
    }

    public Kernel bestFor(CpuTarget target) {
        return kernels().stream().filter(kernel -> kernel.runsOn(target)).findFirst().orElseThrow();
    }

    /** The name in logs and profiles. */
    public String stubName() {
        return "array_" + name().toLowerCase(Locale.ROOT);
    }

    public Class<?> resultType() {
        return result;
    }

    /** An address counts as a long. */
    public Class<?>[] parameterTypes() {
        return parameters.stream().map(parameter -> parameter.startsWith("int ") ? int.class : long.class).toArray(Class<?>[]::new);
    }

    private static List<Kernel> fill(Element element) {
        return tiers(asm -> Fill.vector(asm, element), asm -> Fill.scalar(asm, element));
    }

    private static List<Kernel> compress(int largest) {
        return tiers(asm -> Compress.vector(asm, largest), asm -> Compress.scalar(asm, largest));
    }

    private static List<Kernel> hash(Element element) {
        return tiers(asm -> PolynomialHash.vector(asm, element), asm -> PolynomialHash.scalar(asm, element));
    }

    /** None of these is for secrets, so none promises anything about its timing. */
    private static List<Kernel> tiers(Consumer<RISCV64MacroAssembler> vector, Consumer<RISCV64MacroAssembler> scalar) {
        return List.of(new Kernel("vector", Timing.TABLES, vector, Extension.V), new Kernel("scalar", Timing.TABLES, scalar));
    }

    private static List<Kernel> withZbb(Consumer<RISCV64MacroAssembler> vector, Consumer<RISCV64MacroAssembler> scalar) {
        List<Kernel> plain = tiers(vector, scalar);
        return List.of(plain.getFirst(), new Kernel("scalar-zbb", Timing.TABLES, scalar, Extension.ZBB), plain.getLast());
    }
}
