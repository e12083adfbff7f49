// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.LongSupplier;
import org.rvcrypto.graal.test.jvm.Vm;
import sun.security.provider.SHA3;

/** What only the roots of {@code --jit crypto} can show of the {@link HashAndNumberChecks}' intrinsics. */
public class HashAndNumberRootChecks {
    private static final String SHA3 = "sun.security.provider.SHA3";

    public void deoptimizationInTheMiddleOfADigest() throws Exception {
        for (Message message : Workloads.longDigests()) {
            new DisturbedChecks().interrupt(message, Layout.ARRAYS, Vm::deoptimizeFrames);
        }
    }

    public void threadsHashUnderCollectionAndDeoptimization() throws Exception {
        new DisturbedChecks().stress(Workloads.primitivesUnderStress(), List.of(Layout.ARRAYS, Layout.HEAP_BUFFERS, Layout.DIRECT));
    }

    public void deoptimizationInTheMiddleOfBase64() throws Exception {
        for (Message message : Workloads.longBase64()) {
            new DisturbedChecks().interrupt(message, Layout.ARRAYS, Vm::deoptimizeFrames);
        }
    }

    /** As if another thread had changed the input since the JDK measured it. */
    public void base64StaysInsideItsArrays() throws Exception {
        byte[] text = new byte[400];
        Arrays.fill(text, (byte) 'x');
        for (ApiUse operation : List.of(ApiUse.BASE64, ApiUse.BASE64_DECODE)) {
            Object coder = operation == ApiUse.BASE64 ? Base64.getEncoder() : Base64.getDecoder();
            assertOutOfBounds(Roots.of(operation).getFirst(), coder, text, 0, text.length, new byte[299]);
            assertOutOfBounds(Roots.of(operation).getFirst(), coder, text, 0, text.length + 8, new byte[1000]);
            Roots.await(operation);
        }
    }

    /** ML-KEM and ML-DSA squeeze by these two ways, which the public API does not show apart from absorbing. */
    public void squeezingReachesTheKernel() throws Exception {
        LongSupplier calls = Vm.counter(ApiUse.SHA3_256.intrinsic);
        Object pair = Class.forName(SHA3 + "Parallel$Shake128Parallel").getConstructor(byte[][].class).newInstance((Object) new byte[2][200]);
        long before = calls.getAsLong();
        pair.getClass().getMethod("squeezeBlock").invoke(pair);
        assertEquals(before + 2, calls.getAsLong());
        Object shake = Class.forName(SHA3 + "$SHAKE128").getConstructor().newInstance();
        shake.getClass().getMethod("squeeze", int.class).invoke(shake, 3 * 168);
        assertEquals(before + 5, calls.getAsLong());
    }

    public void shortArraysEndInTheJdksException() throws Exception {
        assertOutOfBounds(Roots.of(ApiUse.SHA3_256).getLast(), null, new long[24], new long[25]);
        Method multiply = Roots.of(ApiUse.ECDSA).getFirst();
        for (int shortOne = 0; shortOne < 3; shortOne++) {
            Object[] limbs = {new long[5], new long[5], new long[5]};
            limbs[shortOne] = new long[4];
            assertOutOfBounds(multiply, multiply.getDeclaringClass().getField("ONE").get(null), limbs);
        }
    }

    public void productsStayWithHotSpot() {
        for (ApiUse operation : List.of(ApiUse.PRODUCT, ApiUse.SQUARE, ApiUse.REDUCTION)) {
            assertNull(Vm.kernel(operation.intrinsic));
        }
    }

    public void rsaSignaturesAgreeWithOpenSsl() throws Exception {
        new OpenSslSignatures("RSA", "rsa_keygen_bits:2048", "SHA256withRSA").exchange("modPow");
    }

    public void ecdsaSignaturesAgreeWithOpenSsl() throws Exception {
        new OpenSslSignatures("EC", "ec_paramgen_curve:P-256", "SHA256withECDSA").exchange(ApiUse.ECDSA.intrinsic);
    }

    private static void assertOutOfBounds(Method root, Object receiver, Object... arguments) {
        root.setAccessible(true);
        Throwable thrown = assertThrows(InvocationTargetException.class, () -> root.invoke(receiver, arguments)).getCause();
        assertEquals(ArrayIndexOutOfBoundsException.class, thrown.getClass());
        assertEquals("the tier of " + root, 4, Vm.tier(root));
    }
}
