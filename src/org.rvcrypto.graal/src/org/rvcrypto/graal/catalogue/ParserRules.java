// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.graal.compiler.bytecode.Bytecode;
import jdk.graal.compiler.bytecode.BytecodeStream;
import jdk.graal.compiler.bytecode.Bytecodes;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InlineInvokePlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.phases.common.inlining.info.InlineInfo;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.descriptor.Plugin;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.plugins.GlueSite;
import org.rvcrypto.graal.plugins.KernelHost;
import org.rvcrypto.graal.plugins.KernelNode;
import org.rvcrypto.graal.plugins.OwnRootSite;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** What a parser needs beside the {@link KernelPlugins}: the plugins that act inside a method, and the inlining of the pieces' loops. */
public final class ParserRules implements NodePlugin, InlineInvokePlugin {
    private record Hook<P extends Plugin>(Routine routine, P plugin) {
    }

    private static final Set<String> GLUE = hooks(Plugin.Whole.class).stream().map(hook -> hook.plugin.glue().getName()).collect(Collectors.toSet());

    private final List<Hook<Plugin.Inside>> inside = hooks(Plugin.Inside.class);
    private final List<Hook<Plugin.Whole>> whole = hooks(Plugin.Whole.class);
    private final List<Hook<Plugin.AmidCalls>> amidCalls = hooks(Plugin.AmidCalls.class);
    private final List<Hook<Plugin.AtCalls>> atCalls = hooks(Plugin.AtCalls.class);
    private final List<Hook<Plugin.AtPiece>> atPieces = hooks(Plugin.AtPiece.class);
    private final Set<String> loops = classesOfPieces().stream().filter(type -> !type.isEnum() && !GLUE.contains(type.getName())).map(Class::getName)
            .collect(Collectors.toSet());
    private final KernelHost host;
    private final boolean isForRoots;

    private ParserRules(KernelHost host, boolean isForRoots) {
        this.host = host;
        this.isForRoots = isForRoots;
    }

    /** @param isForRoots whether calls with bad arguments are left to the interpreter, which keeps prepared code small */
    public static ParserRules register(GraphBuilderConfiguration.Plugins all, KernelHost host, boolean isForRoots) {
        ParserRules rules = new ParserRules(host, isForRoots);
        all.prependNodePlugin(rules);
        all.prependInlineInvokePlugin(rules);
        return rules;
    }

    /** With those of their selectors, and the glue. An image must initialise them as it is built. */
    public static Set<Class<?>> classesOfPieces() {
        Set<Class<?>> classes = new HashSet<>(Set.of(Pieces.class));
        hooks(Plugin.Whole.class).forEach(hook -> classes.add(hook.plugin.glue()));
        hooks(Plugin.AmidCalls.class).forEach(hook -> classes.add(hook.plugin.pieces()));
        for (Hook<Plugin.AtPiece> hook : hooks(Plugin.AtPiece.class)) {
            classes.add(hook.plugin.pieces());
            Stream.ofNullable(hook.plugin.selector()).forEach(selector -> classes.add(selector.getClass()));
        }
        return classes;
    }

    private static <P extends Plugin> List<Hook<P>> hooks(Class<P> kind) {
        return Catalogue.INTRINSICS.stream()
                .flatMap(routine -> routine.plugins().stream().filter(kind::isInstance).map(plugin -> new Hook<>(routine, kind.cast(plugin))))
                        .toList();
    }

    @Override
    public boolean handleLoadField(GraphBuilderContext builder, ValueNode object, ResolvedJavaField field) {
        return atStart(builder);
    }

    @Override
    public boolean handleLoadIndexed(GraphBuilderContext builder, ValueNode array, ValueNode index, GuardingNode boundsCheck, JavaKind kind) {
        return atStart(builder);
    }

    @Override
    public boolean handleNewInstance(GraphBuilderContext builder, ResolvedJavaType type) {
        return atStart(builder);
    }

    @Override
    public boolean handleNewArray(GraphBuilderContext builder, ResolvedJavaType elements, ValueNode length) {
        return atStart(builder);
    }

    /** For the parser of roots, which can act before the first bytecode. */
    public void atEntry(GraphBuilderContext builder) {
        for (Hook<Plugin.AtEntry> hook : hooks(Plugin.AtEntry.class)) {
            if (OwnRootSite.isCompiling(builder, hook.plugin.method()) && host.vouchesFor(builder, hook.routine)) {
                replace(hook.routine, new OwnRootSite(builder, host, hook.routine, hook.plugin.declaration().argumentNames()), hook.plugin.body(),
                        true);
            }
        }
    }

    /** Returns whether the code ends here. */
    private boolean atStart(GraphBuilderContext builder) {
        for (Hook<Plugin.Inside> hook : inside) {
            if (starts(builder, hook.routine, hook.plugin)) {
                OwnRootSite site = new OwnRootSite(builder, host, hook.routine, hook.plugin.declaration().argumentNames());
                return replace(hook.routine, site, hook.plugin.body(), !isForRoots || hook.plugin.refusesOften());
            }
        }
        for (Hook<Plugin.Whole> hook : whole) {
            if (starts(builder, hook.routine, hook.plugin)) {
                GlueSite site = new GlueSite(builder, host, hook.routine, hook.plugin.declaration().argumentNames(), hook.plugin.glue());
                return replace(hook.routine, site, hook.plugin.body(), !isForRoots || hook.plugin.refusesOften());
            }
        }
        return false;
    }

    private boolean starts(GraphBuilderContext builder, Routine routine, Plugin.Replacing plugin) {
        return builder.getDepth() == 0 && OwnRootSite.isCompiling(builder, plugin.method())
                && builder.bci() == (plugin instanceof Plugin.Whole ? firstAction(builder.getCode()) : firstHook(builder.getCode()))
                && builder.getGraph().getNodes().filter(KernelNode.class).isEmpty() && host.vouchesFor(builder, routine);
    }

    private static <S extends OwnRootSite> boolean replace(Routine routine, S site, Consumer<S> body, boolean compilesTheRest) {
        site.fallBackIf(site.isSwitchedOff(routine));
        body.accept(site);
        site.resume(compilesTheRest);
        return !compilesTheRest;
    }

    private static int firstHook(Bytecode method) {
        int call = -1;
        for (BytecodeStream code = new BytecodeStream(method.getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            if (reads(code.currentBC())) {
                return code.currentBCI();
            }
            call = call < 0 && Bytecodes.isInvoke(code.currentBC()) ? code.currentBCI() : call;
        }
        return call;
    }

    /** The first read, call or allocation that no branch jumps over. */
    private static int firstAction(Bytecode method) {
        int skippedUpTo = 0;
        for (BytecodeStream code = new BytecodeStream(method.getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            int op = code.currentBC();
            if (code.currentBCI() >= skippedUpTo && (reads(op) || Bytecodes.isInvoke(op) || op == Bytecodes.NEW || op == Bytecodes.NEWARRAY)) {
                return code.currentBCI();
            }
            skippedUpTo = Bytecodes.isBranch(op) ? Math.max(skippedUpTo, code.readBranchDest()) : skippedUpTo;
        }
        return -1;
    }

    private static boolean reads(int op) {
        return op == Bytecodes.GETFIELD || op >= Bytecodes.IALOAD && op <= Bytecodes.SALOAD;
    }

    /** Whether the method belongs to a class of glue. */
    public static boolean isGlue(ResolvedJavaMethod method) {
        return GLUE.contains(method.getDeclaringClass().toClassName());
    }

    @Override
    public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod callee, ValueNode[] arguments) {
        CallTargetNode.InvokeKind kind = builder.getInvokeKind();
        if (isGlue(callee)) {
            return false;
        } else if (atStart(builder)) {
            return true;
        } else if (builder.getInvokeKind() == null) {
            // The calls of glue have made the parser forget this one.
            builder.handleReplacedInvoke(kind, callee, arguments, false);
            return true;
        }
        for (Hook<Plugin.AmidCalls> hook : amidCalls) {
            if (OwnRootSite.isCompiling(builder, hook.plugin.method()) && host.vouchesFor(builder, hook.routine)) {
                OwnRootSite site = new OwnRootSite(builder, host, hook.routine, hook.plugin.declaration().argumentNames());
                return hook.plugin.body().handle(builder, callee, site, () -> site.resume(!isForRoots));
            }
        }
        // Only a direct call gets an invocation plugin. No class overrides a replaced method, and none can outside its package.
        boolean isReplaced = kind.isIndirect()
                && atCalls.stream().anyMatch(hook -> is(callee, hook.plugin.method().holder(), hook.plugin.method().name())
                        && callee.getSignature().toMethodDescriptor().equals(hook.plugin.method().descriptor()) && host.vouchesFor(builder,
                                hook.routine));
        if (isReplaced) {
            builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Special, callee, arguments, false);
        }
        return isReplaced;
    }

    /** The plugins of the pieces need their loops inlined as they are parsed. */
    @Override
    public InlineInfo shouldInlineInvoke(GraphBuilderContext builder, ResolvedJavaMethod callee, ValueNode[] arguments) {
        if (isGlue(callee) && !isGlue(builder.getMethod())) {
            return host.deoptimizes() ? InlineInfo.DO_NOT_INLINE_NO_EXCEPTION : InlineInfo.DO_NOT_INLINE_WITH_EXCEPTION;
        } else if (!loops.contains(callee.getDeclaringClass().toClassName())
                || atPieces.stream().anyMatch(hook -> is(callee, hook.plugin.pieces().getName(), hook.plugin.name()))) {
            return null;
        }
        resolveReferences(callee);
        return InlineInfo.createStandardInlineInfo(callee);
    }

    private static boolean is(ResolvedJavaMethod method, String holder, String name) {
        return method.getName().equals(name) && method.getDeclaringClass().toClassName().equals(holder);
    }

    /** No interpreter has run the loop, and the top tier would end it at the first class that is not yet resolved. */
    private static void resolveReferences(ResolvedJavaMethod method) {
        for (BytecodeStream code = new BytecodeStream(method.getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            if (code.currentBC() >= Bytecodes.GETSTATIC && code.currentBC() <= Bytecodes.INVOKEINTERFACE || code.currentBC() == Bytecodes.NEW) {
                method.getConstantPool().loadReferencedType(code.readCPI(), code.currentBC());
            }
        }
    }
}
