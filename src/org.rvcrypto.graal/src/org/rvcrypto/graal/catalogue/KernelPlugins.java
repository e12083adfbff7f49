// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.extended.BranchProbabilityNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.descriptor.Plugin;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.KernelHost;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** Gives Graal the invocation plugins of the descriptors, in place of any that it has for their methods. */
public final class KernelPlugins {
    /** What one routine does at a call, and when. The condition is asked before anything of the JDK's is read. */
    private record Candidate(Routine routine, BiPredicate<GraphBuilderContext, ValueNode[]> applies, Consumer<InvocationSite> body) {
    }

    /** The plugin of one method. Required, because Graal drops the others wherever HotSpot has its own intrinsic off, as it has nearly all. */
    private final class FirstThatApplies extends InvocationPlugin.RequiredInlineOnlyInvocationPlugin {
        private final List<String> names;
        private final List<Candidate> candidates = new ArrayList<>();

        FirstThatApplies(String name, Type[] types, List<String> names) {
            super(name, types);
            this.names = names;
        }

        @Override
        public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
            for (Candidate candidate : candidates) {
                if (InvocationSite.isPossible(builder) && candidate.applies.test(builder, arguments)) {
                    ValueNode[] checked = arguments.clone();
                    if (receiver != null) {
                        checked[0] = receiver.get(true);
                    }
                    try (InvocationSite site = new InvocationSite(builder, host, candidate.routine, callee, names, checked)) {
                        candidate.body.accept(site);
                    }
                    return true;
                }
            }
            return false;
        }
    }

    private final InvocationPlugins plugins;
    private final KernelHost host;
    private final Map<Object, FirstThatApplies> byMethod = new HashMap<>();

    private KernelPlugins(InvocationPlugins plugins, KernelHost host) {
        this.plugins = plugins;
        this.host = host;
    }

    /** They act for the routines that the host vouches for. */
    public static void register(InvocationPlugins plugins, KernelHost host) {
        KernelPlugins self = new KernelPlugins(plugins, host);
        self.register(null, new Plugin.AtPiece(Pieces.class, "poll", null, site -> site.add(new SafepointNode())));
        self.register(null, new Plugin.AtPiece(Pieces.class, "isRare", null, site -> site.returnValue(
                new BranchProbabilityNode(ConstantNode.forDouble(GraalDirectives.SLOWPATH_PROBABILITY), site.get("condition")))));
        for (Routine routine : Catalogue.INTRINSICS) {
            for (Plugin plugin : routine.plugins()) {
                if (plugin instanceof Plugin.AtCalls atCalls) {
                    self.register(routine, atCalls);
                } else if (plugin instanceof Plugin.AtPiece atPiece) {
                    self.register(routine, atPiece);
                }
            }
        }
    }

    private void register(Routine routine, Plugin.AtCalls plugin) {
        JdkMethod method = plugin.method();
        Type[] types = Stream.concat(plugin.declaration().isStatic() ? Stream.of() : Stream.of(InvocationPlugin.Receiver.class),
                Stream.of(method.parameterTypes())).toArray(Type[]::new);
        candidates(method, new InvocationPlugins.Registration(plugins, method.holder()),
                new FirstThatApplies(method.name(), types, plugin.declaration().argumentNames())).add(new Candidate(routine,
                (builder, _) -> host.vouchesFor(builder, routine) && plugin.needs().stream().allMatch(each -> host.vouchesFor(builder, each)),
                site -> {
                    plugin.needs().forEach(each -> site.fallBackIf(site.isSwitchedOff(each)));
                    plugin.body().accept(site);
                }));
    }

    /** A selector is no constant where HotSpot compiles a loop by itself, once deoptimizations have made it hot. */
    private void register(Routine routine, Plugin.AtPiece plugin) {
        Method piece = InvocationSite.method(plugin.pieces(), plugin.name());
        List<String> names = Stream.of(piece.getParameters()).map(Parameter::getName).toList();
        candidates(piece, new InvocationPlugins.Registration(plugins, plugin.pieces()),
                new FirstThatApplies(plugin.name(), Stream.of(piece.getParameterTypes()).toArray(Type[]::new), names)).add(new Candidate(routine,
                (builder, arguments) -> plugin.selector() == null || arguments[0].isConstant()
                        && builder.getSnippetReflection().asObject(Enum.class, arguments[0].asJavaConstant()) == plugin.selector(),
                plugin.body()));
    }

    private List<Candidate> candidates(Object method, InvocationPlugins.Registration holder, FirstThatApplies fresh) {
        if (byMethod.putIfAbsent(method, fresh) == null) {
            holder.setAllowOverwrite(true).register(fresh);
        }
        return byMethod.get(method).candidates;
    }
}
