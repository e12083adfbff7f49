// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.MetaAccessProvider;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** Finds in this process the classes, methods and objects that a root names, and checks what its code assumes of them. */
final class RootSymbols {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final MetaAccessProvider metaAccess;
    private final List<Class<?>> classes = new ArrayList<>();
    private final List<HotSpotResolvedJavaMethod> methods = new ArrayList<>();
    private final List<Object> objects = new ArrayList<>();

    /** @param off the optional routines that have no kernel */
    RootSymbols(PackReader pack, MetaAccessProvider metaAccess, long off) throws Unavailable {
        this.metaAccess = metaAccess;
        for (int i = pack.u2(); i > 0; i--) {
            readClass(pack, off);
        }
        for (int i = pack.u2(); i > 0; i--) {
            readMethod(pack);
        }
        for (int i = pack.u2(); i > 0; i--) {
            readStaticField(pack);
        }
    }

    HotSpotResolvedObjectType type(int index) {
        return (HotSpotResolvedObjectType) metaAccess.lookupJavaType(classes.get(index));
    }

    HotSpotResolvedJavaMethod method(int index) {
        return methods.get(index);
    }

    List<HotSpotResolvedJavaMethod> methods() {
        return methods;
    }

    /** The value of a static field. */
    Object object(int index) {
        return objects.get(index);
    }

    private void readClass(PackReader pack, long off) throws Unavailable {
        String name = pack.string();
        boolean unused = (pack.i8() & off) != 0;
        PackReader assumed = pack.section();
        if (unused) {
            // The root tests for this class to reach a kernel that is off. No object is a Void, so the JDK's code gets the call.
            classes.add(Void.class);
            return;
        }
        Class<?> type = JdkMethod.load(name);
        classes.add(type);
        int superCheck = assumed.u2();
        require(assumed.u2() == type.getModifiers() && (superCheck == 0 || superCheck == type(classes.size() - 1).superCheckOffset()), name);
        if (assumed.flag()) {
            UNSAFE.ensureClassInitialized(type);
        }
        for (int i = assumed.u1(); i > 0; i--) {
            String field = assumed.string();
            require(UNSAFE.objectFieldOffset(field(type, field)) == assumed.u2(), name + "." + field);
        }
    }

    private void readMethod(PackReader pack) throws Unavailable {
        String name = pack.string();
        Executable found = JdkMethods.find(name);
        require(found != null && found.getModifiers() == pack.u2(), name);
        HotSpotResolvedJavaMethod method = (HotSpotResolvedJavaMethod) metaAccess.lookupJavaMethod(found);
        // Only then has it an entry for compiled code.
        method.getDeclaringClass().link();
        // Glue is called from a place where the JDK's bytecode has no call, which HotSpot would trip over when it drops compiled code.
        if (pack.flag()) {
            method.setNotInlinableOrCompilable();
        }
        methods.add(method);
    }

    private void readStaticField(PackReader pack) throws Unavailable {
        Field field = field(classes.get(pack.u2()), pack.string());
        require(Modifier.isFinal(field.getModifiers()) && StaticField.describe(field).equals(pack.string()), field.getName());
        objects.add(StaticField.value(field));
    }

    private static Field field(Class<?> type, String name) throws Unavailable {
        try {
            return type.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            throw differs(type.getName() + "." + name);
        }
    }

    private static void require(boolean same, String member) throws Unavailable {
        if (!same) {
            throw differs(member);
        }
    }

    private static Unavailable differs(String member) {
        return new Unavailable("this JDK's " + member + " is not the one that it was compiled for");
    }
}
