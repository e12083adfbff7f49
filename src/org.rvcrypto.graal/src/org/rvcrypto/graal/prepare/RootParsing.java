// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.lang.invoke.VarHandle;
import jdk.graal.compiler.bytecode.BytecodeStream;
import jdk.graal.compiler.bytecode.Bytecodes;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.DeoptimizeNode;
import jdk.graal.compiler.nodes.FixedGuardNode;
import jdk.graal.compiler.nodes.PiNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InlineInvokePlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.phases.common.inlining.info.InlineInfo;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.family.aes.GcmMessages;
import org.rvcrypto.graal.family.poly1305.LimbsGetter;
import org.rvcrypto.graal.hotspot.backend.LocalObjectNode;

/**
 * How a root is parsed. There is no profile, so fixed rules stand in for one: small helpers are inlined, other calls stay calls and keep
 * their own compiled code, and making an exception is left to the interpreter.
 */
final class RootParsing implements InlineInvokePlugin, NodePlugin {
    /** In bytecodes. The static helpers are the JDK's range checks; the others are getters. */
    private static final int LARGEST_STATIC = 220;
    private static final int LARGEST_OTHER = 5;
    private static final int DEEPEST = 4;

    private final Premises premises;

    RootParsing(Premises premises) {
        this.premises = premises;
    }

    @Override
    public InlineInfo shouldInlineInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
        boolean small = method.hasBytecodes() && method.getCodeSize() <= (method.isStatic() ? LARGEST_STATIC : LARGEST_OTHER);
        // One of HotSpot's intrinsics that no plugin took must stay a call, or it would lose C2's code for it.
        boolean replaceable = Catalogue.INTRINSICS.stream().flatMap(routine -> routine.replaced().stream()).anyMatch(
                candidate -> candidate.name().equals(method.getName()) && candidate.holder().equals(method.getDeclaringClass().toClassName()));
        boolean inline = small && !replaceable && !method.isSynchronized() && builder.getDepth() < DEEPEST && !makesAnObject(builder, method)
                && (isOurs(method) || !needsC2(method));
        return inline ? InlineInfo.createStandardInlineInfo(method) : null;
    }

    /** Whether it is the runtime's, and not the JDK's. */
    static boolean isOurs(ResolvedJavaMethod method) {
        return method.getDeclaringClass().toClassName().startsWith("org.rvcrypto.");
    }

    /** Only C2 makes short code of a VarHandle or of a fill. */
    private static boolean needsC2(ResolvedJavaMethod method) {
        for (BytecodeStream code = new BytecodeStream(method.getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            if (code.currentBC() == Bytecodes.GETSTATIC && method.getConstantPool().lookupField(code.readCPI(), method, Bytecodes.GETSTATIC)
                    .getType().toClassName().equals(VarHandle.class.getName())) {
                return true;
            }
        }
        return method.getName().equals("fill");
    }

    /** An exception, and its message, do not count. */
    private static boolean makesAnObject(GraphBuilderContext builder, ResolvedJavaMethod method) {
        for (BytecodeStream code = new BytecodeStream(method.getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            if (code.currentBC() == Bytecodes.ANEWARRAY && isOurs(method)) {
                return true;
            } else if (code.currentBC() == Bytecodes.NEW) {
                ResolvedJavaType type = method.getConstantPool().lookupType(code.readCPI(), Bytecodes.NEW).resolve(method.getDeclaringClass());
                if (!isForException(builder, type)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
        if (LimbsGetter.is(method)) {
            LimbsGetter.inline(builder, arguments[0]);
            return true;
        }
        if (ShortCopy.replace(builder, method, arguments)) {
            return true;
        }
        // Without an accessing class, JVMCI resolves no type.
        return method.getSignature().getReturnType(method.getDeclaringClass()) instanceof ResolvedJavaType type && leaveIfThrowable(builder, type);
    }

    @Override
    public boolean handleNewInstance(GraphBuilderContext builder, ResolvedJavaType type) {
        if (isForException(builder, type)) {
            leave(builder);
        } else {
            builder.addPush(JavaKind.Object, allocate(builder, type, ConstantNode.forInt(0, builder.getGraph())));
        }
        return true;
    }

    @Override
    public boolean handleStoreField(GraphBuilderContext builder, ValueNode object, ResolvedJavaField field, ValueNode value) {
        return GcmMessages.dropsSpentEngine(builder.getMethod(), field);
    }

    @Override
    public boolean handleNewArray(GraphBuilderContext builder, ResolvedJavaType elements, ValueNode length) {
        GraalError.guarantee(elements.isPrimitive(), "a root makes an array of %s", elements);
        builder.addPush(JavaKind.Object, allocate(builder, elements.getArrayClass(), length));
        return true;
    }

    static ValueNode allocate(GraphBuilderContext builder, ResolvedJavaType type, ValueNode length) {
        ValueNode object = builder.add(new LocalObjectNode(type, length));
        FixedGuardNode made = builder.add(new FixedGuardNode(builder.add(IsNullNode.create(object)), DeoptimizationReason.RuntimeConstraint,
                DeoptimizationAction.None, true));
        return builder.add(PiNode.create(object, StampFactory.objectNonNull(), made));
    }

    @Override
    public boolean handleLoadStaticField(GraphBuilderContext builder, ResolvedJavaField field) {
        GraalError.guarantee(field.isFinal(), "a root reads %s, which may change", field);
        premises.staticFields().add(field);
        builder.addPush(field.getJavaKind(),
                ConstantNode.forConstant(builder.getConstantReflection().readFieldValue(field, null), builder.getMetaAccess()));
        return true;
    }

    private static boolean leaveIfThrowable(GraphBuilderContext builder, ResolvedJavaType type) {
        boolean throwable = isThrowable(builder, type);
        if (throwable) {
            leave(builder);
        }
        return throwable;
    }

    private static void leave(GraphBuilderContext builder) {
        builder.add(new DeoptimizeNode(DeoptimizationAction.None, DeoptimizationReason.NotCompiledExceptionHandler));
    }

    private static boolean isForException(GraphBuilderContext builder, ResolvedJavaType type) {
        return isThrowable(builder, type) || type.equals(builder.getMetaAccess().lookupJavaType(StringBuilder.class));
    }

    private static boolean isThrowable(GraphBuilderContext builder, ResolvedJavaType type) {
        return builder.getMetaAccess().lookupJavaType(Throwable.class).isAssignableFrom(type);
    }
}
