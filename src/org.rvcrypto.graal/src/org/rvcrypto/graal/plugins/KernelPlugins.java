// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** Registers the invocation plugins, which turn the arguments of each JDK method of the catalogue into those of a kernel. A family has a file. */
public final class KernelPlugins {
    private final InvocationPlugins plugins;
    private final KernelHost host;
    private final Set<Routine> routines;

    private KernelPlugins(InvocationPlugins plugins, Set<Routine> routines, KernelHost host) {
        this.plugins = plugins;
        this.routines = routines;
        this.host = host;
    }

    /** Registers the plugins of these routines, in place of any that Graal has for their methods. */
    public static void register(InvocationPlugins plugins, Set<Routine> routines, KernelHost host) {
        KernelPlugins self = new KernelPlugins(plugins, routines, host);
        self.registerPiece(Pieces.class, "poll", site -> site.add(new SafepointNode()));
        self.registerPiece(Pieces.class, "isLong", CallSite::returnAsUnlikely);
        SumPlugins.register(self);
        AesPlugins.register(self);
        BufferPlugins.register(self);
        DigestPlugins.register(self);
        ChaChaPlugins.register(self);
        BigIntegerPlugins.register(self);
        Base64Plugins.register(self);
    }

    static Method piece(Class<?> holder, String name) {
        return Stream.of(holder.getDeclaredMethods()).filter(method -> method.getName().equals(name)).findFirst().orElseThrow();
    }

    private boolean has(Routine routine) {
        return routines.contains(routine);
    }

    /** Replaces the routine's method for arrays. */
    void replaceStatic(Routine routine, BiConsumer<CallSite, Routine> body) {
        replaceStatic(routine, ReplacedMethods.onArrays(routine), body);
    }

    void replaceInstance(Routine routine, BiConsumer<CallSite, Routine> body) {
        replaceInstance(routine, ReplacedMethods.onArrays(routine), body);
    }

    void replaceStatic(Routine routine, JdkMethod method, BiConsumer<CallSite, Routine> body) {
        replaceIfWanted(routine, method, true, body);
    }

    void replaceInstance(Routine routine, JdkMethod method, BiConsumer<CallSite, Routine> body) {
        replaceIfWanted(routine, method, false, body);
    }

    private void replaceIfWanted(Routine routine, JdkMethod method, boolean isStatic, BiConsumer<CallSite, Routine> body) {
        if (has(routine)) {
            register(method, isStatic, builder -> vouchesFor(builder, routine), site -> {
                site.fallBackIfSwitchedOff(routine);
                body.accept(site, routine);
            });
        }
    }

    void registerPiece(Class<?> holder, String name, Consumer<CallSite> body) {
        register(new InvocationPlugins.Registration(plugins, holder), name, piece(holder, name).getParameterTypes(), true, _ -> true, body);
    }

    /** @param applies asked before the plugin reads anything of the JDK's */
    void register(JdkMethod method, boolean isStatic, Predicate<GraphBuilderContext> applies, Consumer<CallSite> body) {
        register(new InvocationPlugins.Registration(plugins, method.holder()), method.name(), method.parameterTypes(), isStatic, applies, body);
    }

    boolean vouchesFor(GraphBuilderContext builder, Routine routine) {
        return has(routine) && host.vouchesFor(builder, routine);
    }

    private void register(InvocationPlugins.Registration holder, String name, Class<?>[] types, boolean isStatic,
            Predicate<GraphBuilderContext> applies, Consumer<CallSite> body) {
        List<Type> parameters = new ArrayList<>(List.of(types));
        if (!isStatic) {
            parameters.addFirst(InvocationPlugin.Receiver.class);
        }
        // Required, because Graal drops the others wherever HotSpot has its own intrinsic off, as it has nearly all of these.
        holder.setAllowOverwrite(true).register(
                new InvocationPlugin.RequiredInlineOnlyInvocationPlugin(name, parameters.toArray(Type[]::new)) {
                    @Override
                    public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                        if (!ArraySite.isPossible(builder) || !applies.test(builder)) {
                            return false;
                        }
                        // HotSpot may compile a loop of Pieces by itself, once deoptimizations have made it hot.
                        if (types.length > 0 && types[0] == Routine.class && !arguments[0].isConstant()) {
                            return false;
                        }
                        ValueNode[] checked = arguments.clone();
                        if (receiver != null) {
                            checked[0] = receiver.get(true);
                        }
                        try (CallSite site = new CallSite(builder, host, callee, checked)) {
                            body.accept(site);
                        }
                        return true;
                    }
                });
    }
}
