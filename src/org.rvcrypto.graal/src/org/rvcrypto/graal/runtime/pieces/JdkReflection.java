// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;

/** How the interpreter does a piece's work after a deoptimization: it asks the JDK's own code. */
final class JdkReflection {
    private JdkReflection() {
    }

    /** Calls the routine's method for arrays. */
    static Object call(Routine routine, Object receiver, Object... arguments) {
        return call(ReplacedMethods.onArrays(routine), receiver, arguments);
    }

    static Object call(JdkMethod jdkMethod, Object receiver, Object... arguments) {
        try {
            Method method = jdkMethod.reflect();
            method.setAccessible(true);
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }

    static Object field(Object object, String holder, String name) {
        try {
            Field field = JdkMethod.load(holder).getDeclaredField(name);
            field.setAccessible(true);
            return field.get(object);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
