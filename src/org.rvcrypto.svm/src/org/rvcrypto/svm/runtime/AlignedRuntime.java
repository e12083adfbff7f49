// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import static com.oracle.svm.core.Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE;

import com.oracle.svm.core.JavaMemoryUtil;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.UnmanagedMemoryUtil;
import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import com.oracle.svm.core.annotate.TargetElement;
import com.oracle.svm.core.c.NonmovableArray;
import com.oracle.svm.core.config.ConfigurationValues;
import com.oracle.svm.core.util.NonmovableByteArrayReader;
import com.oracle.svm.util.ReflectionUtil;
import java.util.Map;
import jdk.vm.ci.code.Architecture;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.word.Pointer;
import org.graalvm.word.UnsignedWord;

/** The places where SubstrateVM and the JDK count on misaligned access, and what a baseline image has instead. */
public final class AlignedRuntime {
    /** System.arraycopy and Unsafe.copyMemory end here. Every image has this and the next, for the sake of their kernels. */
    @TargetClass(UnmanagedMemoryUtil.class)
    static final class InUnmanagedMemoryUtil {
        private InUnmanagedMemoryUtil() {
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static void copyForward(Pointer from, Pointer to, UnsignedWord size) {
            AlignedMemory.copyUpwards(from, to, size.rawValue());
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static void copyBackward(Pointer from, Pointer to, UnsignedWord size) {
            AlignedMemory.copyDownwards(from, to, size.rawValue());
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static void fill(Pointer to, UnsignedWord size, byte value) {
            AlignedMemory.fill(to, size.rawValue(), value);
        }
    }

    /** Unsafe.setMemory and copySwapMemory end here. */
    @TargetClass(JavaMemoryUtil.class)
    static final class InJavaMemoryUtil {
        private InJavaMemoryUtil() {
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static void fill(Pointer to, UnsignedWord size, byte value) {
            AlignedMemory.fill(to, size.rawValue(), value);
        }

        @Substitute
        @TargetElement(onlyWith = Baseline.NeedsAlignment.class)
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static void copySwap(Pointer from, Pointer to, UnsignedWord size, UnsignedWord elementSize) {
            UnmanagedMemoryUtil.copy(from, to, size);
            AlignedMemory.swapElements(to, size.rawValue(), (int) elementSize.rawValue());
        }
    }

    /** It reads the packed tables by which stacks are walked. */
    @TargetClass(value = NonmovableByteArrayReader.class, onlyWith = Baseline.NeedsAlignment.class)
    static final class InNonmovableByteArrayReader {
        private InNonmovableByteArrayReader() {
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static int getS2(NonmovableArray<Byte> data, long index) {
            return NonmovableByteArrayReader.getU1(data, index) | NonmovableByteArrayReader.getS1(data, index + 1) << Byte.SIZE;
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static int getS4(NonmovableArray<Byte> data, long index) {
            return getS2(data, index) & 0xffff | getS2(data, index + Short.BYTES) << Short.SIZE;
        }

        @Substitute
        @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
        static long getS8(NonmovableArray<Byte> data, long index) {
            return getS4(data, index) & 0xffff_ffffL | (long) getS4(data, index + Integer.BYTES) << Integer.SIZE;
        }
    }

    private AlignedRuntime() {
    }

    /** JVMCI says yes for every RISC-V CPU, and the JDK's classes hold the answer of the builder's own machine. */
    @Platforms(Platform.HOSTED_ONLY.class)
    public static void denyMisalignedAccess(Feature.BeforeAnalysisAccess access) {
        ReflectionUtil.writeField(Architecture.class, "unalignedMemoryAccess", ConfigurationValues.getTarget().arch, false);
        Map.of("jdk.internal.misc.UnsafeConstants", "UNALIGNED_ACCESS", "java.nio.Bits", "UNALIGNED", "java.nio.DirectByteBuffer", "UNALIGNED")
                .forEach((holder, name) -> access.registerFieldValueTransformer(ReflectionUtil.lookupField(access.findClassByName(holder), name),
                        (_, _) -> false));
    }
}
