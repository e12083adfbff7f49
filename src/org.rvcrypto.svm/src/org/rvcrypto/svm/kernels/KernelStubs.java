// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.kernels;

import com.oracle.graal.pointsto.meta.AnalysisMethod;
import com.oracle.svm.core.SubstrateOptions;
import com.oracle.svm.core.graal.code.CGlobalDataInfo;
import com.oracle.svm.core.graal.nodes.CGlobalDataLoadAddressNode;
import com.oracle.svm.core.graal.nodes.FieldOffsetNode;
import com.oracle.svm.core.jdk.RuntimeSupport;
import com.oracle.svm.core.sampler.SubstrateSigprofHandler;
import com.oracle.svm.hosted.FeatureImpl;
import com.oracle.svm.hosted.c.CGlobalDataFeature;
import com.oracle.svm.util.ReflectionUtil;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import jdk.graal.compiler.core.common.memory.BarrierType;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.EndNode;
import jdk.graal.compiler.nodes.IfNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.MergeNode;
import jdk.graal.compiler.nodes.NamedLocationIdentity;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.ValuePhiNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.extended.BranchProbabilityNode;
import jdk.graal.compiler.nodes.extended.JavaReadNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.nodes.memory.address.AddressNode;
import jdk.graal.compiler.nodes.memory.address.OffsetAddressNode;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.graalvm.nativeimage.ImageSingletons;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.RecordedPins;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.plugins.KernelHost;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.loader.Pins;
import org.rvcrypto.svm.runtime.KernelSelection;
import org.rvcrypto.svm.runtime.KernelSlots;

/** The stubs of an image: one for each array routine, and one for each intrinsic of the catalogue whose class the image uses. */
public final class KernelStubs implements KernelHost {
    private final List<KernelStub> stubs = Catalogue.IDS.stream()
            .map(id -> new KernelStub(id.name(), id.index(), Catalogue.routine(id).kernels())).toList();
    private final Pins pins = RecordedPins.inThisJdk();
    private CGlobalDataInfo slots;

    public KernelStub of(Contract routine) {
        return stubs.get(Catalogue.id(routine).index());
    }

    List<KernelStub> inImage() {
        return stubs.stream().filter(KernelStub::isInImage).toList();
    }

    /** The image gets the class library of the builder's JDK. */
    @Override
    public boolean vouchesFor(GraphBuilderContext builder, Contract routine) {
        return pins.hold(Catalogue.id(routine));
    }

    @Override
    public boolean deoptimizes() {
        return false;
    }

    public void registerPlugin(InvocationPlugins plugins) {
        plugins.register(KernelSlots.class, new InvocationPlugin.RequiredInlineOnlyInvocationPlugin("findStubs") {
            @Override
            public boolean apply(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver) {
                builder.add(new StubAddressesNode(KernelStubs.this, builder.add(new CGlobalDataLoadAddressNode(slots))));
                return true;
            }
        });
    }

    public void beforeAnalysis(FeatureImpl.BeforeAnalysisAccessImpl access) {
        KernelSlots.initialContent = this::initialSlots;
        KernelSlots.count = stubs.size();
        slots = CGlobalDataFeature.singleton().registerAsAccessedOrGet(KernelSlots.ALL);
        for (Routine routine : Catalogue.ROUTINES) {
            if (!routine.isIntrinsic()) {
                of(routine).addToImage(access);
            } else if (vouchesFor(null, routine)) {
                access.registerReachabilityHandler(_ -> addWithItsParts(routine, access), JdkMethod.load(routine.holder()));
            }
        }
        KernelSelection selection = new KernelSelection(Catalogue.IDS,
                Catalogue.ROUTINES.stream().map(routine -> routine.kernels().stream().map(Catalogue::tier).toList()).toList(),
                Catalogue.ROUTINES.stream().map(Routine::knownAnswer).toList());
        ImageSingletons.add(KernelSelection.class, selection);
        RuntimeSupport.getRuntimeSupport().addInitializationHook(selection);
        access.registerAsRoot((AnalysisMethod) SelfTestNode.CALL.findMethod(access.getMetaAccess()), true, "called from LIR");
        // Each kernel has its own way to cache powers of the key behind it, and the builder's JVM has another.
        if (vouchesFor(null, Ghash.BLOCKS)) {
            access.registerFieldValueTransformer(ReflectionUtil.lookupField(JdkMethod.load(Ghash.BLOCKS.holder()), Ghash.SUBKEYS),
                    (_, table) -> table instanceof long[] words ? Arrays.copyOf(Arrays.copyOf(words, 2), words.length) : table);
        }
    }

    public void beforeCompilation(MetaAccessProvider hosted) {
        boolean framed = SubstrateOptions.useDebugInfoGeneration() || ImageSingletons.contains(SubstrateSigprofHandler.class);
        inImage().forEach(stub -> stub.prepareCompilation(hosted, slots, framed));
    }

    private void addWithItsParts(Routine routine, FeatureImpl.BeforeAnalysisAccessImpl access) {
        of(routine).addToImage(access);
        routine.kernels().forEach(tier -> tier.parts().forEach(part -> of(part.routine()).addToImage(access)));
    }

    /** Until the selection is made, the intrinsics are off, and the array routines use the tier that runs on every CPU. */
    private byte[] initialSlots() {
        ByteBuffer bytes = ByteBuffer.allocate(KernelSlots.slotOffset(stubs.size())).order(ByteOrder.LITTLE_ENDIAN);
        for (Routine routine : Catalogue.ROUTINES) {
            int entry = routine.isIntrinsic() ? KernelSlots.OFF : KernelSlots.entryOf(routine.kernels().size() - 1);
            bytes.putInt(of(routine).entry(), of(routine).isInImage() ? entry : KernelSlots.ABSENT);
            of(routine).describeFrame(bytes);
        }
        return bytes.array();
    }

    @Override
    public LogicNode isSwitchedOff(GraphBuilderContext builder, Contract routine) {
        AddressNode address = builder.add(new OffsetAddressNode(new CGlobalDataLoadAddressNode(slots),
                ConstantNode.forLong(of(routine).entry())));
        ValueNode entry = builder.add(new JavaReadNode(JavaKind.Int, address, NamedLocationIdentity.OFF_HEAP_LOCATION, BarrierType.NONE,
                MemoryOrderMode.PLAIN, false));
        return IntegerLessThanNode.create(afterSelfTest(builder, routine, entry), ConstantNode.forInt(0), NodeView.DEFAULT);
    }

    /** {@code entry == UNTESTED ? selfTest() : entry} */
    private ValueNode afterSelfTest(GraphBuilderContext builder, Contract routine, ValueNode entry) {
        StructuredGraph graph = builder.getGraph();
        SelfTestNode test = graph.add(new SelfTestNode(this, routine));
        EndNode afterTest = graph.add(new EndNode());
        EndNode withoutTest = graph.add(new EndNode());
        test.setNext(afterTest);
        LogicNode untested = graph.addOrUniqueWithInputs(new IntegerEqualsNode(entry, ConstantNode.forInt(KernelSlots.UNTESTED)));
        builder.append(new IfNode(untested, test, withoutTest, BranchProbabilityNode.EXTREMELY_SLOW_PATH_PROFILE));
        MergeNode merge = builder.append(new MergeNode());
        merge.addForwardEnd(afterTest);
        merge.addForwardEnd(withoutTest);
        // A plugin that replaces no call asks before its method has written anything.
        merge.setStateAfter(builder.isParsingInvocationPlugin() ? builder.getInvocationPluginBeforeState() : graph.start().stateAfter());
        return graph.addWithoutUnique(new ValuePhiNode(entry.stamp(NodeView.DEFAULT).unrestricted(), merge, test, entry));
    }

    @Override
    public ValueNode offsetOf(ResolvedJavaField field) {
        return FieldOffsetNode.create(JavaKind.Long, field);
    }
}
