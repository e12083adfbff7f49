// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.kernels;

import com.oracle.graal.pointsto.meta.AnalysisMethod;
import com.oracle.svm.core.graal.code.CGlobalDataInfo;
import com.oracle.svm.core.graal.nodes.CGlobalDataLoadAddressNode;
import com.oracle.svm.core.graal.nodes.FieldOffsetNode;
import com.oracle.svm.core.jdk.RuntimeSupport;
import com.oracle.svm.hosted.FeatureImpl;
import com.oracle.svm.hosted.c.CGlobalDataFeature;
import com.oracle.svm.util.ReflectionUtil;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
import jdk.graal.compiler.nodes.memory.address.AddressNode;
import jdk.graal.compiler.nodes.memory.address.OffsetAddressNode;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaField;
import org.graalvm.nativeimage.ImageSingletons;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.JdkMethod;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;
import org.rvcrypto.graal.plugins.KernelHost;
import org.rvcrypto.svm.runtime.KernelSelection;
import org.rvcrypto.svm.runtime.KernelSlots;

/** The stubs of an image: one for each array routine, and one for each intrinsic of the catalogue whose class the image uses. */
public final class KernelStubs implements KernelHost {
    private final Map<Enum<?>, KernelStub> stubs = new LinkedHashMap<>();
    private CGlobalDataInfo slots;

    public KernelStubs() {
        for (Intrinsic intrinsic : Catalogue.INTRINSICS) {
            add(intrinsic.routine(), intrinsic.name(), intrinsic.kernels());
        }
        for (ArrayRoutine routine : ArrayRoutine.values()) {
            add(routine, routine.stubName(), routine.kernels());
        }
    }

    private void add(Enum<?> routine, String name, List<Kernel> kernels) {
        stubs.put(routine, new KernelStub(name, stubs.size() * KernelSlots.BYTES, kernels));
    }

    public KernelStub of(Routine routine) {
        return stubs.get(routine);
    }

    public KernelStub of(ArrayRoutine routine) {
        return stubs.get(routine);
    }

    /** For the plugins, whose nodes must name some kernel. Each node becomes a call of the whole stub. */
    public List<Choice> choicesOnAnyCpu() {
        return Choice.forTarget(CpuTarget.of(Extension.RV64GC), Settings.read(_ -> null));
    }

    public void beforeAnalysis(FeatureImpl.BeforeAnalysisAccessImpl access) {
        KernelSlots.initialContent = this::initialSlots;
        slots = CGlobalDataFeature.singleton().registerAsAccessedOrGet(KernelSlots.ALL);
        for (Intrinsic intrinsic : Catalogue.INTRINSICS) {
            access.registerReachabilityHandler(_ -> of(intrinsic.routine()).addToImage(access),
                    JdkMethod.load(intrinsic.methods().getFirst().holder()));
        }
        for (ArrayRoutine routine : ArrayRoutine.values()) {
            of(routine).addToImage(access);
        }
        KernelSelection selection = new KernelSelection(
                Catalogue.INTRINSICS.stream().map(intrinsic -> describe(of(intrinsic.routine()))).toList(),
                Stream.of(ArrayRoutine.values()).map(routine -> describe(of(routine))).toList());
        ImageSingletons.add(KernelSelection.class, selection);
        RuntimeSupport.getRuntimeSupport().addInitializationHook(selection);
        access.registerAsRoot((AnalysisMethod) SelfTestNode.CALL.findMethod(access.getMetaAccess()), true, "called from LIR");
        // Each kernel has its own way to cache powers of the key behind it, and the builder's JVM has another.
        access.registerFieldValueTransformer(ReflectionUtil.lookupField(JdkMethod.load("com.sun.crypto.provider.GHASH"), "subkeyHtbl"),
                (_, table) -> table instanceof long[] words ? Arrays.copyOf(Arrays.copyOf(words, 2), words.length) : table);
    }

    public void beforeCompilation(MetaAccessProvider hosted) {
        stubs.values().stream().filter(KernelStub::isInImage).forEach(stub -> stub.prepareCompilation(hosted, slots));
    }

    private static KernelSelection.Stub describe(KernelStub stub) {
        return new KernelSelection.Stub(stub.getName(), stub.slot(),
                stub.kernels().stream().map(kernel -> new KernelSelection.Tier(kernel.name(), kernel.needs())).toList());
    }

    /** Until the selection is made, the intrinsics are off, and the array routines use the tier that runs on every CPU. */
    private byte[] initialSlots() {
        ByteBuffer bytes = ByteBuffer.allocate(stubs.size() * KernelSlots.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        stubs.forEach((routine, stub) -> {
            int entry = routine instanceof ArrayRoutine ? KernelSlots.entryOf(stub.kernels().size() - 1) : KernelSlots.OFF;
            bytes.putInt(stub.slot() + KernelSlots.ENTRY, stub.isInImage() ? entry : KernelSlots.ABSENT);
        });
        return bytes.array();
    }

    @Override
    public LogicNode isSwitchedOff(GraphBuilderContext builder, Routine routine) {
        AddressNode address = builder.add(new OffsetAddressNode(new CGlobalDataLoadAddressNode(slots),
                ConstantNode.forLong(of(routine).slot() + KernelSlots.ENTRY)));
        ValueNode entry = builder.add(new JavaReadNode(JavaKind.Int, address, NamedLocationIdentity.OFF_HEAP_LOCATION, BarrierType.NONE,
                MemoryOrderMode.PLAIN, false));
        return IntegerLessThanNode.create(afterSelfTest(builder, routine, entry), ConstantNode.forInt(0), NodeView.DEFAULT);
    }

    /** {@code entry == UNTESTED ? selfTest() : entry} */
    private ValueNode afterSelfTest(GraphBuilderContext builder, Routine routine, ValueNode entry) {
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
        // The one plugin that replaces no call acts at the start of its method.
        merge.setStateAfter(builder.isParsingInvocationPlugin() ? builder.getInvocationPluginBeforeState() : graph.start().stateAfter());
        return graph.addWithoutUnique(new ValuePhiNode(entry.stamp(NodeView.DEFAULT).unrestricted(), merge, test, entry));
    }

    @Override
    public ValueNode offsetOf(ResolvedJavaField field) {
        return FieldOffsetNode.create(JavaKind.Long, field);
    }
}
