// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Objects;

/** A method of java.base, by the binary name of its class, its name and its descriptor. */
public record JdkMethod(String holder, String name, String descriptor) {
    /** Loads a class of java.base without initialising it. */
    public static Class<?> load(String className) {
        return Objects.requireNonNull(Class.forName(Object.class.getModule(), className), () -> "this JDK has no " + className);
    }

    public Class<?>[] parameterTypes() {
        return MethodType.fromMethodDescriptorString(descriptor, null).parameterArray();
    }

    public Method reflect() {
        try {
            return load(holder).getDeclaredMethod(name, parameterTypes());
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("this JDK has no " + this + descriptor, e);
        }
    }

    /** The pattern that -XX:CompileCommand takes. */
    public String compileCommandPattern() {
        return holder.replace('.', '/') + "." + name + descriptor;
    }

    @Override
    public String toString() {
        return holder.substring(holder.lastIndexOf('.') + 1) + "." + name;
    }
}
