// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;

/** Reads the final static fields that a root has folded, even while another thread is at the end of their class's initialiser. */
public final class StaticField {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private StaticField() {
    }

    /** All that a compiler may have made of the field: a number's value, or an object's class and its length. */
    public static String describe(Field field) {
        Object value = value(field);
        if (value == null || field.getType().isPrimitive()) {
            return String.valueOf(value);
        }
        return value.getClass().getName() + (value.getClass().isArray() ? Array.getLength(value) : "");
    }

    /** @throws IllegalArgumentException for a primitive that is no long, int or boolean */
    public static Object value(Field field) {
        Object base = UNSAFE.staticFieldBase(field);
        long offset = UNSAFE.staticFieldOffset(field);
        if (!field.getType().isPrimitive()) {
            return UNSAFE.getReference(base, offset);
        } else if (field.getType() == long.class) {
            return UNSAFE.getLong(base, offset);
        } else if (field.getType() == int.class) {
            return UNSAFE.getInt(base, offset);
        } else if (field.getType() == boolean.class) {
            return UNSAFE.getBoolean(base, offset);
        }
        throw new IllegalArgumentException(field.toString());
    }
}
