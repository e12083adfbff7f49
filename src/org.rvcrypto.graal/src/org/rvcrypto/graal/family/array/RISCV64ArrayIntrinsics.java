// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.family.array.ArrayRoutines.*;

import java.util.EnumSet;
import jdk.graal.compiler.core.common.Stride;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool.CharsetName;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.lir.Unsupported;
import org.rvcrypto.graal.plugins.KernelCalls;

/**
 * How Graal's own nodes for arrays and strings become calls of the array routines. The nodes carry the memory effects and the folding. No
 * safepoint lies between an address that is formed here and its call.
 */
public interface RISCV64ArrayIntrinsics extends LIRGeneratorTool, KernelCalls {
    @Override
    default Variable emitArrayEquals(JavaKind kind, EnumSet<?> features, Value a, Value offsetA, Value b, Value offsetB, Value length) {
        if (kind.isNumericFloat()) {
            throw Unsupported.feature("comparing " + kind + " arrays");
        }
        Stride stride = Stride.fromJavaKind(kind);
        return emitArrayEquals(stride, stride, features, a, offsetA, b, offsetB, length);
    }

    @Override
    default Variable emitArrayEquals(Stride ofA, Stride ofB, EnumSet<?> features, Value a, Value offsetA, Value b, Value offsetB, Value length) {
        if (ofA != ofB) {
            throw Unsupported.feature("comparing regions of different strides");
        }
        Value bytes = getArithmetic().emitSignExtend(length, Integer.SIZE, Long.SIZE);
        if (ofA != Stride.S1) {
            bytes = getArithmetic().emitShl(bytes, emitJavaConstant(JavaConstant.forInt(ofA.log2)));
        }
        return emitKernelCall(EQUALS, address(a, offsetA), address(b, offsetB), bytes);
    }

    @Override
    default Variable emitVectorizedMismatch(EnumSet<?> features, Value a, Value b, Value length, Value scale) {
        // To the JDK, -1 is the complement of the number of elements that are left for it to compare.
        return emitKernelCallOffHeap(MISMATCH, a, b, length, scale);
    }

    @Override
    default Variable emitArrayCompareTo(Stride ofA, Stride ofB, EnumSet<?> features, Value a, Value bytesOfA, Value b, Value bytesOfB) {
        if (ofA.value > ofB.value || ofB.value > Character.BYTES) {
            throw Unsupported.feature("ordering " + ofA + " against " + ofB);
        }
        return emitKernelCall(ofA != ofB ? COMPARE_LATIN1_TO_UTF16 : ofA == Stride.S1 ? COMPARE_LATIN1 : COMPARE_UTF16, a, b, bytesOfA, bytesOfB);
    }

    /** A floating-point value arrives as its bits. */
    @Override
    default void emitArrayFill(JavaKind kind, Value array, Value offset, Value length, Value value) {
        Routine routine = switch (kind.getByteCount()) {
            case Byte.BYTES -> FILL_BYTES;
            case Short.BYTES -> FILL_SHORTS;
            case Integer.BYTES -> FILL_INTS;
            default -> FILL_LONGS;
        };
        emitKernelCall(routine, address(array, offset), length, value);
    }

    @Override
    default Variable emitArrayIndexOf(Stride stride, ArrayIndexOfVariant variant, EnumSet<?> features, Value array, Value offset, Value to,
            Value from, Value... wanted) {
        if (variant != ArrayIndexOfVariant.MatchAny || wanted.length != 1 || stride.value > Character.BYTES) {
            throw Unsupported.feature("searching an array for anything but one byte or char");
        }
        return emitKernelCall(stride == Stride.S1 ? INDEX_OF_BYTE : INDEX_OF_CHAR, address(array, offset), from, to, wanted[0]);
    }

    @Override
    default Variable emitCountPositives(EnumSet<?> features, Value data, Value length) {
        return emitKernelCall(COUNT_POSITIVES, data, length);
    }

    @Override
    default void emitStringLatin1Inflate(EnumSet<?> features, Value in, Value out, Value length) {
        emitKernelCall(INFLATE, in, out, length);
    }

    @Override
    default Variable emitStringUTF16Compress(EnumSet<?> features, Value in, Value out, Value length) {
        return emitKernelCall(COMPRESS_TO_LATIN1, in, out, length);
    }

    @Override
    default Variable emitEncodeArray(EnumSet<?> features, Value in, Value out, Value length, CharsetName charset) {
        return emitKernelCall(charset == CharsetName.ASCII ? COMPRESS_TO_ASCII : COMPRESS_TO_LATIN1, in, out, length);
    }

    @Override
    default Variable emitVectorizedHashCode(EnumSet<?> features, Value data, Value length, Value hash, JavaKind kind) {
        Routine routine = switch (kind) {
            case Boolean -> HASH_UNSIGNED_BYTES;
            case Byte -> HASH_BYTES;
            case Char -> HASH_CHARS;
            case Short -> HASH_SHORTS;
            case Int -> HASH_INTS;
            default -> throw Unsupported.feature("hashing " + kind + " arrays");
        };
        return emitKernelCall(routine, data, length, hash);
    }

    private Value address(Value array, Value offset) {
        return getArithmetic().emitAdd(array, offset, false);
    }
}
