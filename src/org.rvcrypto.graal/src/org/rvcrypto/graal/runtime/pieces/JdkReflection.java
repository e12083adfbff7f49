// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.rvcrypto.graal.runtime.JdkMethod;

/** How the interpreter does a piece's work after a deoptimization: it asks the JDK's own code. */
public final class JdkReflection {
    private JdkReflection() {
    }

    /** Calls the method of this name that the receiver has, and that takes so many arguments. */
    public static Object call(Object receiver, String name, Object... arguments) {
        return call(receiver.getClass(), receiver, name, arguments);
    }

    public static Object callStatic(String holder, String name, Object... arguments) {
        return call(JdkMethod.load(holder), null, name, arguments);
    }

    private static Object call(Class<?> holder, Object receiver, String name, Object[] arguments) {
        for (Method method : holder.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                return invoke(method, receiver, arguments);
            }
        }
        return call(holder.getSuperclass(), receiver, name, arguments);
    }

    private static Object invoke(Method method, Object receiver, Object[] arguments) {
        try {
            method.setAccessible(true);
            return method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        }
    }

    public static Object field(Object object, String holder, String name) {
        try {
            Field field = JdkMethod.load(holder).getDeclaredField(name);
            field.setAccessible(true);
            return field.get(object);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
