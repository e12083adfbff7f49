// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import java.lang.classfile.ClassFile;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.stream.IntStream;
import jdk.internal.misc.Unsafe;

/**
 * A static method that only calls one of the JDK's, since Graal applies plugins at call sites. It is a nestmate of its callee, which may be
 * private.
 *
 * @param direct the callee itself
 */
record Caller(Method method, MethodHandle handle, MethodHandle direct) {
    static final String NAME = "callArrayLoop";

    static Caller of(Method callee) throws ReflectiveOperationException {
        return of(callee, null);
    }

    /** @param type the caller's, or null for the callee's. It lacks the last parameters, which get the constants. */
    static Caller of(Method callee, MethodType type, int... constants) throws ReflectiveOperationException {
        Unsafe unsafe = Unsafe.getUnsafe();
        Field trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        MethodHandles.Lookup inside = ((MethodHandles.Lookup) unsafe.getReference(unsafe.staticFieldBase(trusted), unsafe.staticFieldOffset(trusted)))
                .in(callee.getDeclaringClass());
        MethodHandle direct = inside.unreflect(callee);
        if (type != null) {
            direct = MethodHandles.insertArguments(direct, type.parameterCount(), IntStream.of(constants).boxed().toArray()).asType(type);
        }
        byte[] file = classFile(callee, direct.type(), constants);
        MethodHandles.Lookup caller = inside.defineHiddenClass(file, true, MethodHandles.Lookup.ClassOption.NESTMATE);
        Method method = caller.lookupClass().getDeclaredMethod(NAME, direct.type().parameterArray());
        return new Caller(method, caller.unreflect(method), direct);
    }

    private static byte[] classFile(Method callee, MethodType type, int[] constants) {
        String holder = callee.getDeclaringClass().getName();
        MethodTypeDesc calleeType = MethodType.methodType(callee.getReturnType(), callee.getParameterTypes()).describeConstable().orElseThrow();
        Opcode invoke = Modifier.isStatic(callee.getModifiers()) ? Opcode.INVOKESTATIC : Opcode.INVOKEVIRTUAL;
        return ClassFile.of().build(ClassDesc.of(holder + "Caller"), file -> file.withMethodBody(NAME, type.describeConstable().orElseThrow(),
                ClassFile.ACC_STATIC, code -> {
                    for (int i = 0; i < type.parameterCount(); i++) {
                        code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
                    }
                    IntStream.of(constants).forEach(code::loadConstant);
                    code.invoke(invoke, ClassDesc.of(holder), callee.getName(), calleeType, false).return_(TypeKind.from(type.returnType()));
                }));
    }
}
