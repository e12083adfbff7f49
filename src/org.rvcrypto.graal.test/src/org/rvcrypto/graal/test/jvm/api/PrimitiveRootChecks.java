// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.LongSupplier;
import org.rvcrypto.graal.test.jvm.Vm;

/** What only the roots of {@code --jit crypto} can show of the {@link PrimitiveChecks}' intrinsics. */
public class PrimitiveRootChecks {
    private static final String SHA3 = "sun.security.provider.SHA3";

    public void deoptimizationInTheMiddleOfADigest() throws Exception {
        for (Message message : Workloads.longDigests()) {
            new DisturbedChecks().interrupt(message, Layout.ARRAYS, Vm::deoptimizeFrames);
        }
    }

    /** ML-KEM and ML-DSA squeeze by these two ways, which the public API does not show apart from absorbing. */
    public void squeezingReachesTheKernel() throws Exception {
        LongSupplier calls = Vm.counter(Operation.SHA3_256.intrinsic);
        Object pair = Class.forName(SHA3 + "Parallel$Shake128Parallel").getConstructor(byte[][].class).newInstance((Object) new byte[2][200]);
        long before = calls.getAsLong();
        pair.getClass().getMethod("squeezeBlock").invoke(pair);
        assertEquals(before + 2, calls.getAsLong());
        Object shake = Class.forName(SHA3 + "$SHAKE128").getConstructor().newInstance();
        shake.getClass().getMethod("squeeze", int.class).invoke(shake, 3 * 168);
        assertEquals(before + 5, calls.getAsLong());
    }

    public void shortLanesEndInTheJdksException() throws Exception {
        Method root = Class.forName(SHA3 + "Parallel").getDeclaredMethod("doubleKeccakJava", long[].class, long[].class);
        root.setAccessible(true);
        Throwable thrown = assertThrows(InvocationTargetException.class, () -> root.invoke(null, new long[24], new long[25])).getCause();
        assertEquals(ArrayIndexOutOfBoundsException.class, thrown.getClass());
        Roots.await(Operation.SHA3_256);
    }
}
