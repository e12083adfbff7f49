// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotObjectConstant;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.ParserRules;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.loader.StaticField;

/** Numbers the classes, methods and static fields that a root names, and writes them with what it assumes of each, for RootSymbols. */
final class SymbolWriter {
    private final HotSpotJVMCIRuntime jvmci = HotSpotJVMCIRuntime.runtime();
    private final ResolvedJavaMethod root;
    private final Premises premises;
    private final List<ResolvedJavaType> classes = new ArrayList<>();
    private final List<ResolvedJavaMethod> methods = new ArrayList<>();
    private final List<ResolvedJavaField> staticFields;
    private final Set<ResolvedJavaType> initialised = new HashSet<>();
    private final Set<ResolvedJavaType> constants = new HashSet<>();

    SymbolWriter(ResolvedJavaMethod root, Premises premises) {
        this.root = root;
        this.premises = premises;
        Comparator<ResolvedJavaField> byName = Comparator.comparing(field -> field.format("%H.%n"));
        staticFields = premises.staticFields().stream().sorted(byName).toList();
        premises.fields().stream().sorted(byName).forEach(field -> index(classes, field.getDeclaringClass()));
        staticFields.forEach(field -> requireInitialised(field.getDeclaringClass()));
    }

    static JdkMethod nameOf(ResolvedJavaMethod method) {
        return new JdkMethod(method.getDeclaringClass().toClassName(), method.getName(), method.getSignature().toMethodDescriptor());
    }

    int type(ResolvedJavaType type) {
        constants.add(type);
        return index(classes, type);
    }

    int method(ResolvedJavaMethod method) {
        if (method.isStatic()) {
            requireInitialised(method.getDeclaringClass());
        }
        return index(methods, method);
    }

    /** An object is the value of a static field, or a string. */
    void writeObject(PackWriter pack, HotSpotObjectConstant constant) {
        Object object = constant.asObject(Object.class);
        for (int i = 0; i < staticFields.size(); i++) {
            if (StaticField.value(mirror(staticFields.get(i))) == object) {
                pack.flag(true).u2(i);
                return;
            }
        }
        GraalError.guarantee(object instanceof String, "%s holds %s, which has no name", root, constant);
        pack.flag(false).string((String) object);
    }

    /**
     * @param triggers the classes that are initialised before the root is installed. The loader must not wait for one, or for any other
     *        trigger, since its thread may be waiting for the loader.
     * @param optional the routines that the root serves only if they have a kernel
     */
    PackWriter write(List<String> triggers, Set<Routine> optional) {
        PackWriter pack = new PackWriter().u2(classes.size());
        for (ResolvedJavaType type : classes) {
            Class<?> mirror = jvmci.getMirror(type);
            boolean initialise = initialised.contains(type) && !triggers.equals(List.of(mirror.getName()));
            GraalError.guarantee(!initialise || Catalogue.INTRINSICS.stream().noneMatch(each -> each.triggers().contains(mirror.getName())),
                    "%s would wait for the initialiser of %s", root, type);
            List<ResolvedJavaField> fields = premises.fields().stream().filter(field -> field.getDeclaringClass().equals(type))
                    .sorted(Comparator.comparing(ResolvedJavaField::getOffset)).toList();
            // Code holds the place of a superclass only if it tests for subclasses.
            boolean tested = constants.contains(type) && !type.isLeaf() && !type.isInterface();
            PackWriter assumed = new PackWriter().u2(tested ? ((HotSpotResolvedObjectType) type).superCheckOffset() : 0).u2(mirror.getModifiers())
                    .flag(initialise).u1(fields.size());
            fields.forEach(field -> assumed.string(field.getName()).u2(field.getOffset()));
            long onlyFor = Catalogue.bits(optional.stream().filter(routine -> routine.holder().equals(mirror.getName())).toList());
            pack.string(mirror.getName()).i8(onlyFor).section(assumed);
        }
        pack.u2(methods.size());
        methods.forEach(method -> pack.string(nameOf(method).qualified()).u2(jvmci.getMirror(method).getModifiers())
                .flag(ParserRules.isGlue(method)));
        pack.u2(staticFields.size());
        staticFields.forEach(field -> pack.u2(classes.indexOf(field.getDeclaringClass())).string(field.getName())
                .string(StaticField.describe(mirror(field))));
        return pack;
    }

    private void requireInitialised(ResolvedJavaType type) {
        // The root's own class is initialised before anything can call it, but its fields are read earlier than that.
        if (!type.equals(root.getDeclaringClass()) || staticFields.stream().anyMatch(field -> field.getDeclaringClass().equals(type))) {
            initialised.add(type);
            index(classes, type);
        }
    }

    private Field mirror(ResolvedJavaField field) {
        return jvmci.getMirror(field);
    }

    private static <T> int index(List<T> table, T entry) {
        if (!table.contains(entry)) {
            table.add(entry);
        }
        return table.indexOf(entry);
    }
}
