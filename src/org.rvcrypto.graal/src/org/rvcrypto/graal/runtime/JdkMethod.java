// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Objects;

/** A method or a constructor of java.base, or of this runtime, by the binary name of its class, its name and its descriptor. */
public record JdkMethod(String holder, String name, String descriptor) {
    /** Reads what {@link #qualified} gives. */
    public static JdkMethod parse(String qualified) {
        int parenthesis = qualified.indexOf('(');
        int dot = qualified.lastIndexOf('.', parenthesis);
        return new JdkMethod(qualified.substring(0, dot), qualified.substring(dot + 1, parenthesis), qualified.substring(parenthesis));
    }

    /**
     * Loads a class without initialising it.
     *
     * @throws TypeNotPresentException if this JDK has none of the name
     */
    public static Class<?> load(String className) {
        try {
            return Class.forName(className, false, JdkMethod.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new TypeNotPresentException(className, e);
        }
    }

    public Class<?>[] parameterTypes() {
        return MethodType.fromMethodDescriptorString(descriptor, JdkMethod.class.getClassLoader()).parameterArray();
    }

    /** Null if this JDK has no such member. */
    public Executable find() {
        try {
            Class<?> type = load(holder);
            return name.equals("<init>") ? type.getDeclaredConstructor(parameterTypes()) : type.getDeclaredMethod(name, parameterTypes());
        } catch (NoSuchMethodException | TypeNotPresentException e) {
            return null;
        }
    }

    public Method reflect() {
        return (Method) Objects.requireNonNull(find(), () -> "this JDK has no " + qualified());
    }

    public String qualified() {
        return holder + "." + name + descriptor;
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
