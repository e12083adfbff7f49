// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.Vm;

/** Classes that javac would not write, or that would take pages. */
final class Generated {
    /** What {@link #opaqueReceive} got. */
    static final List<Object> RECEIVED = new ArrayList<>();

    private static final ClassDesc HERE = ClassDesc.of(Generated.class.getName());

    private Generated() {
    }

    /** An instance of a class that claims these interfaces and has none of their methods. */
    static Object withoutMethods(String name, Class<?>... interfaces) throws ReflectiveOperationException {
        return define(name, type -> type.withInterfaceSymbols(Stream.of(interfaces).map(each -> ClassDesc.of(each.getName())).toList())
                .withMethodBody(ConstantDescs.INIT_NAME, ConstantDescs.MTD_void, ClassFile.ACC_PUBLIC, code -> code.aload(0)
                        .invokespecial(ConstantDescs.CD_Object, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void).return_()))
                .getConstructor().newInstance();
    }

    /** {@code jitInherited(object)} calls an int method through an interface that only inherits it, with no cast. */
    static Class<?> callingThrough(Class<?> subinterface, String method) throws IllegalAccessException {
        return define("Uncast", type -> type.withMethodBody("jitInherited", MethodTypeDesc.of(ConstantDescs.CD_int, ConstantDescs.CD_Object),
                ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC, code -> code.aload(0)
                        .invokeinterface(ClassDesc.of(subinterface.getName()), method, MethodTypeDesc.of(ConstantDescs.CD_int)).ireturn()));
    }

    /** {@code jitLarge(values, turns)} loads each element into a local, has the collector move them, and hands them to the receiver. */
    static Class<?> keepingLocals(int length) throws IllegalAccessException {
        MethodTypeDesc signature = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_Object.arrayType(), ConstantDescs.CD_int);
        return define("Large", type -> type.withMethodBody("jitLarge", signature, ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC, code -> {
            Label turn = code.newBoundLabel();
            for (int i = length - 1; i >= 0; i--) {
                code.aload(0).loadConstant(i).aaload().astore(2 + i);
            }
            code.invokestatic(HERE, "opaqueCollect", ConstantDescs.MTD_void);
            for (int i = 0; i < length; i++) {
                code.aload(2 + i).invokestatic(HERE, "opaqueReceive", MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_Object));
            }
            code.iinc(1, -1).iload(1).ifgt(turn).return_();
        }));
    }

    static void opaqueCollect() {
        Vm.collectYoung();
    }

    static void opaqueReceive(Object value) {
        RECEIVED.add(value);
    }

    private static Class<?> define(String name, Consumer<ClassBuilder> body) throws IllegalAccessException {
        return MethodHandles.lookup().defineClass(ClassFile.of().build(ClassDesc.of(HERE.packageName(), name), body));
    }
}
