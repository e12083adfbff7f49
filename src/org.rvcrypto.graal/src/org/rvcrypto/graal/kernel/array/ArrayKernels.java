// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.array;

import static org.rvcrypto.graal.kernel.array.Element.*;

import java.util.List;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.ArrayRoutine;

/** The kernels of the array routines. */
public final class ArrayKernels {
    private ArrayKernels() {
    }

    /** Best first. The last runs on every CPU. */
    public static List<Kernel> of(ArrayRoutine routine) {
        return switch (routine) {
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
