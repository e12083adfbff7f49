// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.function.Function;
import java.util.function.Supplier;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallSignature;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.core.common.type.StampPair;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.hotspot.HotSpotForeignCallLinkage;
import jdk.graal.compiler.hotspot.HotSpotForeignCallLinkageImpl;
import jdk.graal.compiler.hotspot.meta.HotSpotForeignCallDescriptor;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.hotspot.stubs.Stub;
import jdk.graal.compiler.nodes.FixedWithNextNode;
import jdk.graal.compiler.nodes.ParameterNode;
import jdk.graal.compiler.nodes.ReturnNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.options.OptionValues;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.hotspot.HotSpotCallingConventionType;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.graalvm.word.LocationIdentity;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.nodes.KernelNode;

/** A kernel as a stub: the compiled graph of one node that holds the kernel. It takes its arguments where the kernel wants them. */
final class KernelStub extends Stub {
    private final Supplier<String> name;
    private final Function<ValueNode[], FixedWithNextNode> body;

    private KernelStub(OptionValues options, HotSpotProviders providers, HotSpotForeignCallLinkage linkage, Supplier<String> name,
            Function<ValueNode[], FixedWithNextNode> body) {
        super(options, providers, linkage);
        this.name = name;
        this.body = body;
    }

    /** Asking for the kernel starts its self-test, so even the name waits until the stub is compiled. */
    static void register(OptionValues options, HotSpotProviders providers, Choice choice) {
        register(options, providers, KernelNode.stubSignature(choice.routine()), () -> choice.intrinsic().name() + " (" + choice.kernel() + ")",
                arguments -> new KernelNode(choice, arguments));
    }

    static void register(OptionValues options, HotSpotProviders providers, ForeignCallSignature signature, String name,
            Function<ValueNode[], FixedWithNextNode> body) {
        register(options, providers, signature, () -> name, body);
    }

    /** The stub is compiled when a method first calls it. */
    private static void register(OptionValues options, HotSpotProviders providers, ForeignCallSignature signature, Supplier<String> name,
            Function<ValueNode[], FixedWithNextNode> body) {
        HotSpotForeignCallDescriptor descriptor = new HotSpotForeignCallDescriptor(signature,
                HotSpotForeignCallDescriptor.Transition.LEAF, ForeignCallDescriptor.CallSideEffect.HAS_SIDE_EFFECT,
                new LocationIdentity[] {LocationIdentity.any()});
        CallingConvention convention = HotSpotForeignCallLinkageImpl.createCallingConvention(providers.getMetaAccess(), providers.getCodeCache(),
                providers.getWordTypes(), providers.getForeignCalls(), descriptor, HotSpotCallingConventionType.NativeCall);
        HotSpotForeignCallLinkage linkage = new HotSpotForeignCallLinkageImpl(descriptor, 0,
                HotSpotForeignCallLinkage.RegisterEffect.COMPUTES_REGISTERS_KILLED, convention, convention);
        linkage.setCompiledStub(new KernelStub(options, providers, linkage, name, body));
        providers.getForeignCalls().register(linkage);
    }

    @Override
    protected StructuredGraph getGraph(DebugContext debug, CompilationIdentifier id) {
        StructuredGraph graph = new StructuredGraph.Builder(options, debug).compilationId(id).name(toString()).build();
        graph.getGraphState().forceDisableFrameStateVerification();
        Class<?>[] types = linkage.getDescriptor().getArgumentTypes();
        ValueNode[] parameters = new ValueNode[types.length];
        for (int i = 0; i < types.length; i++) {
            parameters[i] = graph.unique(new ParameterNode(i, StampPair.createSingle(StampFactory.forKind(JavaKind.fromJavaClass(types[i])))));
        }
        FixedWithNextNode kernel = graph.add(body.apply(parameters));
        graph.start().setNext(kernel);
        kernel.setNext(graph.add(new ReturnNode(kernel.getStackKind() == JavaKind.Void ? null : kernel)));
        return graph;
    }

    @Override
    protected ResolvedJavaMethod getInstalledCodeOwner() {
        return null;
    }

    @Override
    protected Object debugScopeContext() {
        return toString();
    }

    @Override
    public String toString() {
        return "rvcrypto " + name.get();
    }
}
