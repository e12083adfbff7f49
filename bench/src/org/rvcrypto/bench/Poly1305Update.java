// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One update of the JDK's internal class, as Poly1305 has no API of its own. It needs com.sun.crypto.provider opened. */
final class Poly1305Update extends Operation {
    private static final String CLASS = "com.sun.crypto.provider.Poly1305";
    private static final MethodHandle UPDATE = findUpdate();

    private final Object mac;

    Poly1305Update() throws ReflectiveOperationException {
        mac = opened(Class.forName(CLASS).getDeclaredConstructor()).newInstance();
        opened(Class.forName(CLASS).getDeclaredMethod("engineInit", Key.class, AlgorithmParameterSpec.class))
                .invoke(mac, new SecretKeySpec(pattern(32), "Poly1305"), null);
    }

    @Override
    public void run() {
        try {
            UPDATE.invokeExact(mac, in, offset, size);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle findUpdate() {
        try {
            Method update = opened(Class.forName(CLASS).getDeclaredMethod("engineUpdate", byte[].class, int.class, int.class));
            return MethodHandles.lookup().unreflect(update)
                    .asType(MethodType.methodType(void.class, Object.class, byte[].class, int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }
}
