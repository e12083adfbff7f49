// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jdk.vm.ci.hotspot.HotSpotObjectConstant;
import jdk.vm.ci.meta.ConstantPool;
import jdk.vm.ci.meta.ExceptionHandler;
import jdk.vm.ci.meta.JavaField;
import jdk.vm.ci.meta.JavaMethod;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.PrimitiveConstant;
import jdk.vm.ci.meta.ResolvedJavaMethod;

/**
 * Hashes a class or a method as the VM has it now, whoever has patched or redefined it. Constants count by their meaning and not by their
 * place in the pool, and debug information does not count, so every build of the same source gives the same hash.
 */
public final class Fingerprint {
    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

    private Fingerprint() {
    }

    static long mix(long hash, long value) {
        return (hash ^ hash >>> Integer.SIZE ^ value) * MULTIPLIER;
    }

    /** Its modifiers, its superclass and the fields of its instances. */
    public static long of(Class<?> type) {
        long hash = mix(type.getModifiers(), type.getSuperclass() == null ? 0 : type.getSuperclass().getName().hashCode());
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                hash = mix(mix(mix(hash, field.getModifiers()), field.getName().hashCode()), field.getType().getName().hashCode());
            }
        }
        return hash;
    }

    /** Its modifiers, its frame, its handlers, and each instruction at its index. */
    public static long of(ResolvedJavaMethod method) {
        method.getDeclaringClass().link();
        long hash = method.getModifiers();
        byte[] code = method.getCode();
        if (code == null) {
            return hash;
        }
        hash = mix(hash, method.getMaxLocals());
        for (ExceptionHandler handler : method.getExceptionHandlers()) {
            hash = mix(mix(mix(hash, handler.getStartBCI()), handler.getEndBCI()), handler.getHandlerBCI());
            hash = mix(hash, handler.isCatchAll() ? 0 : handler.getCatchType().getName().hashCode());
        }
        Map<Integer, Long> meanings = new HashMap<>();
        for (int at = 0; at < code.length;) {
            int opcode = code[at] & 0xff;
            int next = at + Instructions.length(code, at);
            if (Instructions.namesAConstant(opcode)) {
                int index = Instructions.constant(code, at);
                Long meaning = meanings.get(index << Byte.SIZE | opcode);
                if (meaning == null) {
                    meaning = meaning(method, index, opcode);
                    meanings.put(index << Byte.SIZE | opcode, meaning);
                }
                hash = mix(mix(hash, opcode), meaning);
                at += opcode == Instructions.LDC ? 2 : opcode == Instructions.INVOKEDYNAMIC ? 5 : 3;
            }
            for (; at < next; at++) {
                hash = (hash ^ code[at]) * MULTIPLIER;
            }
        }
        return hash;
    }

    /** The same whether or not the VM has resolved the constant yet. */
    private static long meaning(ResolvedJavaMethod method, int index, int opcode) {
        ConstantPool pool = method.getConstantPool();
        if (opcode == Instructions.INVOKEDYNAMIC) {
            return 0;
        } else if (opcode < Instructions.GETSTATIC) {
            return literal(pool.lookupConstant(index, false));
        }
        String type = pool.lookupReferencedType(index, opcode).getName();
        if (opcode < Instructions.INVOKEVIRTUAL) {
            JavaField field = pool.lookupField(index, method, opcode);
            return mix(mix(type.hashCode(), field.getName().hashCode()), field.getType().getName().hashCode());
        } else if (opcode > Instructions.INVOKEINTERFACE || type.startsWith("Ljava/lang/invoke/")) {
            // Once it is linked, a call of a handle is one of some adapter.
            return type.hashCode();
        }
        JavaMethod callee = pool.lookupMethod(index, opcode);
        return mix(mix(type.hashCode(), callee.getName().hashCode()), callee.getSignature().toMethodDescriptor().hashCode());
    }

    private static long literal(Object constant) {
        if (constant instanceof PrimitiveConstant number) {
            return mix(number.getRawValue(), number.getJavaKind().getTypeChar());
        } else if (constant instanceof JavaType type) {
            return type.getName().hashCode();
        }
        return constant instanceof HotSpotObjectConstant text ? Objects.hashCode(text.asObject(String.class)) : 0;
    }
}
