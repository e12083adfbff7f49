// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import static jdk.graal.compiler.core.common.spi.ForeignCallDescriptor.CallSideEffect.HAS_SIDE_EFFECT;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.snippets.SnippetRuntime;
import com.oracle.svm.core.snippets.SubstrateForeignCallTarget;
import jdk.graal.compiler.nodes.java.ArrayLengthNode;
import jdk.graal.compiler.word.Word;
import jdk.internal.misc.Unsafe;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.word.LocationIdentity;
import org.graalvm.word.Pointer;

/** {@code System.arraycopy} where the compiler knows both arrays' primitive type. The general way costs a short copy twice as much. */
public final class PrimitiveCopy {
    private PrimitiveCopy() {
    }

    @Platforms(Platform.HOSTED_ONLY.class)
    public static SnippetRuntime.SubstrateForeignCallDescriptor foreignCall() {
        return SnippetRuntime.findForeignCall(PrimitiveCopy.class, "copyPrimitives", HAS_SIDE_EFFECT, LocationIdentity.any());
    }

    /** An element has 2^shift bytes, and the first lies at {@code base}. */
    @SubstrateForeignCallTarget(stubCallingConvention = false)
    private static void copyPrimitives(Object from, int fromIndex, Object to, int toIndex, int length, int shift, long base) {
        if (from == null || to == null || (fromIndex | toIndex | length) < 0
                || length > ArrayLengthNode.arrayLength(from) - fromIndex || length > ArrayLengthNode.arrayLength(to) - toIndex) {
            // It throws.
            System.arraycopy(from, fromIndex, to, toIndex, length);
        } else {
            move(from, base + ((long) fromIndex << shift), to, base + ((long) toIndex << shift), (long) length << shift);
        }
    }

    /** A plugin puts it in the place of {@code clone}. */
    private static byte[] cloneBytes(byte[] original) {
        byte[] copy = new byte[original.length];
        move(original, Unsafe.ARRAY_BYTE_BASE_OFFSET, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, copy.length);
        return copy;
    }

    @Uninterruptible(reason = "The addresses lie in objects.")
    private static void move(Object from, long fromOffset, Object to, long toOffset, long size) {
        Pointer source = Word.objectToUntrackedPointer(from).add(Word.unsigned(fromOffset));
        Pointer target = Word.objectToUntrackedPointer(to).add(Word.unsigned(toOffset));
        if (from != to) {
            AlignedMemory.copyUpwards(source, target, size);
        } else {
            AlignedMemory.copyDownwards(source, target, size);
        }
    }
}
