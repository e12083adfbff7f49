// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import static jdk.graal.compiler.core.common.spi.ForeignCallDescriptor.CallSideEffect.NO_SIDE_EFFECT;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.snippets.SnippetRuntime;
import com.oracle.svm.core.snippets.SubstrateForeignCallTarget;
import java.util.stream.Stream;
import jdk.graal.compiler.core.target.Backend;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.c.function.CFunction;
import org.graalvm.nativeimage.c.function.CLibrary;

/** Java's % on floating-point values, which is C's fmod. The methods have the names under which the LIR generator looks for them. */
@CLibrary("m")
public final class FloatRemainder {
    private FloatRemainder() {
    }

    @Platforms(Platform.HOSTED_ONLY.class)
    public static SnippetRuntime.SubstrateForeignCallDescriptor[] foreignCalls() {
        return Stream.of(Backend.ARITHMETIC_FREM, Backend.ARITHMETIC_DREM)
                .map(signature -> SnippetRuntime.findForeignCall(FloatRemainder.class, signature.getName(), NO_SIDE_EFFECT))
                .toArray(SnippetRuntime.SubstrateForeignCallDescriptor[]::new);
    }

    @SubstrateForeignCallTarget(stubCallingConvention = false, fullyUninterruptible = true)
    @Uninterruptible(reason = "Its callers have no frame state.")
    private static float arithmeticFrem(float dividend, float divisor) {
        return fmodf(dividend, divisor);
    }

    @SubstrateForeignCallTarget(stubCallingConvention = false, fullyUninterruptible = true)
    @Uninterruptible(reason = "Its callers have no frame state.")
    private static double arithmeticDrem(double dividend, double divisor) {
        return fmod(dividend, divisor);
    }

    @CFunction(transition = CFunction.Transition.NO_TRANSITION)
    private static native float fmodf(float dividend, float divisor);

    @CFunction(transition = CFunction.Transition.NO_TRANSITION)
    private static native double fmod(double dividend, double divisor);
}
