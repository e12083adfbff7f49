// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.JdkMethod;
import org.rvcrypto.graal.kernel.Routine;

/** Registers the invocation plugins, which turn the arguments of each JDK method of the catalogue into those of a kernel. A family has a file. */
public final class KernelPlugins {
    private final InvocationPlugins plugins;
    private final KernelHost host;
    private final Map<Routine, Choice> choices = new EnumMap<>(Routine.class);

    private KernelPlugins(InvocationPlugins plugins, KernelHost host) {
        this.plugins = plugins;
        this.host = host;
    }

    /** Registers plugins for the chosen kernels, in place of any that Graal has for their methods. */
    public static void register(InvocationPlugins plugins, List<Choice> choices) {
        register(plugins, choices, new KernelHost() { });
    }

    public static void register(InvocationPlugins plugins, List<Choice> choices, KernelHost host) {
        KernelPlugins self = new KernelPlugins(plugins, host);
        choices.forEach(choice -> self.choices.put(choice.routine(), choice));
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

    /** Null if the routine has no kernel here. */
    Choice choice(Routine routine) {
        return choices.get(routine);
    }

    /** Replaces the method at this place in the routine's entry, if the routine has a kernel. */
    void replaceStatic(Routine routine, int place, BiConsumer<CallSite, Choice> body) {
        replaceIfChosen(routine, place, true, body);
    }

    void replaceInstance(Routine routine, int place, BiConsumer<CallSite, Choice> body) {
        replaceIfChosen(routine, place, false, body);
    }

    private void replaceIfChosen(Routine routine, int place, boolean isStatic, BiConsumer<CallSite, Choice> body) {
        Choice choice = choices.get(routine);
        if (choice != null) {
            register(choice.intrinsic().methods().get(place), isStatic, site -> {
                site.fallBackIfSwitchedOff(routine);
                body.accept(site, choice);
            });
        }
    }

    void registerPiece(Class<?> holder, String name, Consumer<CallSite> body) {
        register(new InvocationPlugins.Registration(plugins, holder), name, Pieces.method(holder, name).getParameterTypes(), true, body);
    }

    /** By name, since the agent takes the loading of a class for a use of it. */
    void register(JdkMethod method, boolean isStatic, Consumer<CallSite> body) {
        register(new InvocationPlugins.Registration(plugins, method.holder()), method.name(), method.parameterTypes(), isStatic, body);
    }

    private void register(InvocationPlugins.Registration holder, String name, Class<?>[] types, boolean isStatic, Consumer<CallSite> body) {
        List<Type> parameters = new ArrayList<>(List.of(types));
        if (!isStatic) {
            parameters.addFirst(InvocationPlugin.Receiver.class);
        }
        // Required, because Graal drops the others wherever HotSpot has its own intrinsic off, as it has nearly all of these.
        holder.setAllowOverwrite(true).register(
                new InvocationPlugin.RequiredInlineOnlyInvocationPlugin(name, parameters.toArray(Type[]::new)) {
                    @Override
                    public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                        if (!ArraySite.isPossible(builder)) {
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
