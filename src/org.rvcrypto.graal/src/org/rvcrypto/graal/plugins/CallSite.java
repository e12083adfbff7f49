// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.lang.reflect.Method;
import java.util.function.UnaryOperator;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.type.Stamp;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.core.common.type.TypeReference;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ComputeObjectAddressNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.PointerEqualsNode;
import jdk.graal.compiler.nodes.calc.ZeroExtendNode;
import jdk.graal.compiler.nodes.extended.BranchProbabilityNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.extended.LoadHubNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.java.InstanceOfNode;
import jdk.graal.compiler.nodes.java.LoadIndexedNode;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.graal.compiler.replacements.InvocationPluginHelper;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.JdkMethod;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.nodes.KernelNode;

/** What a plugin does to the graph at one call: read the JDK's objects, check ranges, form addresses and call a kernel. */
final class CallSite implements AutoCloseable {
    private static final String AES = "com.sun.crypto.provider.AESCrypt";
    private static final String ECB = "com.sun.crypto.provider.ElectronicCodeBook";

    private final GraphBuilderContext builder;
    private final KernelHost host;
    private final ResolvedJavaMethod callee;
    private final InvocationPluginHelper helper;
    private final ValueNode[] arguments;

    /** The arguments include the receiver. */
    CallSite(GraphBuilderContext builder, KernelHost host, ResolvedJavaMethod callee, ValueNode[] arguments) {
        this.builder = builder;
        this.host = host;
        this.callee = callee;
        this.helper = new InvocationPluginHelper(builder, callee);
        this.arguments = arguments.clone();
    }

    ValueNode argument(int index) {
        return arguments[index];
    }

    <T> T constantArgument(int index, Class<T> type) {
        return builder.getSnippetReflection().asObject(type, arguments[index].asJavaConstant());
    }

    <T extends ValueNode> T add(T node) {
        return builder.add(node);
    }

    ValueNode constant(int value) {
        return add(ConstantNode.forInt(value));
    }

    ValueNode select(LogicNode condition, ValueNode ifTrue, ValueNode ifFalse) {
        return add(ConditionalNode.create(condition, ifTrue, ifFalse, NodeView.DEFAULT));
    }

    LogicNode isInstance(ValueNode object, String className) {
        return add(InstanceOfNode.create(TypeReference.createWithoutAssumptions(type(className)), object));
    }

    /** An object that earlier code has found to be of this class. */
    ValueNode known(ValueNode object, String className) {
        Stamp stamp = StampFactory.objectNonNull(TypeReference.createTrustedWithoutAssumptions(type(className)));
        return helper.piCast(object, add(new BeginNode()), stamp);
    }

    ValueNode field(ValueNode object, String name) {
        return helper.loadField(builder.nullCheckedValue(object), helper.getField(StampTool.typeOrNull(object), name));
    }

    ValueNode fieldAddress(ValueNode object, String name) {
        return add(new ComputeObjectAddressNode(object, host.offsetOf(helper.getField(StampTool.typeOrNull(object), name))));
    }

    ValueNode start(ValueNode array, JavaKind elements) {
        return helper.arrayStart(builder.nullCheckedValue(array), elements);
    }

    /** The address of the last ints of an array, of which the JDK has checked that it has as many. */
    ValueNode intsFromEnd(ValueNode array, ValueNode count) {
        ValueNode nonNull = builder.nullCheckedValue(array);
        return helper.arrayElementPointer(nonNull, JavaKind.Int, helper.sub(helper.arraylength(nonNull), count));
    }

    /** The address of an element whose range the JDK has checked. */
    ValueNode bytes(ValueNode array, ValueNode offset) {
        return helper.arrayElementPointer(array, JavaKind.Byte, offset);
    }

    /** Outside the range, the JDK's own code takes over before anything is written, and throws: in the interpreter, if the VM has one. */
    ValueNode checkedBytes(ValueNode array, ValueNode offset, ValueNode length) {
        ValueNode nonNull = builder.nullCheckedValue(array);
        requireWithin(nonNull, helper.add(unsigned(offset), unsigned(length)));
        return bytes(nonNull, offset);
    }

    /** As {@link #checkedBytes}, for the first elements of any array. */
    void requireLength(ValueNode array, ValueNode length) {
        requireWithin(builder.nullCheckedValue(array), unsigned(length));
    }

    private void requireWithin(ValueNode array, ValueNode end) {
        ValueNode limit = unsigned(helper.arraylength(array));
        if (builder.needsExplicitException()) {
            helper.doFallbackIf(limit, Condition.LT, end, GraalDirectives.SLOWPATH_PROBABILITY);
        } else {
            helper.intrinsicRangeCheck(end, Condition.GT, limit);
        }
    }

    void fallBackIf(ValueNode left, Condition condition, ValueNode right) {
        helper.doFallbackIf(left, condition, right, GraalDirectives.UNLIKELY_PROBABILITY);
    }

    ValueNode ifSwitchedOn(Routine routine, int value, int otherwise) {
        LogicNode off = host.isSwitchedOff(builder, routine);
        return off == null ? constant(value) : select(off, constant(otherwise), constant(value));
    }

    void fallBackIfSwitchedOff(Routine routine) {
        LogicNode off = host.isSwitchedOff(builder, routine);
        if (off != null) {
            helper.doFallbackIf(off, GraalDirectives.SLOWPATH_PROBABILITY);
        }
    }

    /** The cipher inside a mode object, if it is AES. Any other goes to the JDK's method. */
    ValueNode aesOrFallBack(ValueNode mode) {
        ValueNode cipher = builder.nullCheckedValue(field(mode, "embeddedCipher"));
        // The class is final, so comparing hubs decides, without the snippets of a general instanceof.
        GuardingNode isAes = helper.doFallbackIfNot(isExactly(builder, cipher, type(AES)), GraalDirectives.UNLIKELY_PROBABILITY);
        return helper.piCast(cipher, isAes, stampOf(AES));
    }

    /** The object is not null. */
    static LogicNode isExactly(GraphBuilderContext builder, ValueNode object, ResolvedJavaType type) {
        ValueNode hub = builder.add(LoadHubNode.create(object, builder.getStampProvider(), builder.getMetaAccess(), builder.getConstantReflection()));
        ValueNode wanted = ConstantNode.forConstant(hub.stamp(NodeView.DEFAULT), builder.getConstantReflection().asObjectHub(type),
                builder.getMetaAccess(), builder.getGraph());
        return PointerEqualsNode.create(hub, wanted, NodeView.DEFAULT);
    }

    /** The cipher of an ECB object that has passed {@link #aesOrFallBack}. */
    ValueNode knownAes(ValueNode ecb) {
        GuardingNode here = add(new BeginNode());
        return helper.piCast(field(helper.piCast(ecb, here, stampOf(ECB)), "embeddedCipher"), here, stampOf(AES));
    }

    /** The schedule that the cipher was initialised for. */
    ValueNode key(ValueNode aes) {
        return start(field(aes, "K"), JavaKind.Int);
    }

    ValueNode forwardKey(ValueNode aes) {
        ValueNode schedules = builder.nullCheckedValue(field(aes, "sessionK"));
        return start(add(new LoadIndexedNode(null, schedules, ConstantNode.forInt(0), null, JavaKind.Object)), JavaKind.Int);
    }

    /** Calls the kernel as the last act of the method, which returns {@code result}: null if it is void. */
    void finish(Choice choice, ValueNode result, ValueNode... kernelArguments) {
        finishWith(choice, _ -> result, kernelArguments);
    }

    /** The frame state behind the kernel is the one after the return, so that no deoptimization can run the kernel again. */
    void finishWith(Choice choice, UnaryOperator<ValueNode> resultFromKernel, ValueNode... kernelArguments) {
        KernelNode kernel = builder.append(new KernelNode(choice, kernelArguments));
        JavaKind kind = callee.getSignature().getReturnKind();
        if (kind != JavaKind.Void) {
            builder.push(kind, builder.getGraph().addOrUniqueWithInputs(resultFromKernel.apply(kernel)));
        }
        builder.setStateAfter(kernel);
        joinFallback();
    }

    /** Returns the boolean argument, and tells Graal that it is seldom true. */
    void returnAsUnlikely() {
        builder.addPush(JavaKind.Boolean, new BranchProbabilityNode(ConstantNode.forDouble(GraalDirectives.SLOWPATH_PROBABILITY), arguments[0]));
    }

    /** No value equals null. */
    void returnWhetherEqual(ValueNode value, Integer other) {
        builder.addPush(JavaKind.Boolean,
                other == null ? constant(0) : select(IntegerEqualsNode.create(value, constant(other), NodeView.DEFAULT), constant(1), constant(0)));
    }

    /** Inlines a method of {@link Pieces} that has the callee's parameters. */
    void inPieces(String name) {
        inPieces(name, arguments);
    }

    void inPieces(String name, ValueNode... loopArguments) {
        builder.getMetaAccess().lookupJavaType(Pieces.class).initialize();
        Method loop = Pieces.method(name);
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static, builder.getMetaAccess().lookupJavaMethod(loop), loopArguments, true);
        joinFallback();
    }

    /** Merges the result on the stack with that of the JDK's method, if some path calls that. */
    private void joinFallback() {
        JavaKind kind = callee.getSignature().getReturnKind();
        helper.emitFinalReturn(kind, kind == JavaKind.Void ? null : builder.pop(kind));
    }

    private ValueNode unsigned(ValueNode value) {
        return add(ZeroExtendNode.create(value, Long.SIZE, NodeView.DEFAULT));
    }

    private Stamp stampOf(String finalClass) {
        return StampFactory.objectNonNull(TypeReference.createExactTrusted(type(finalClass)));
    }

    private ResolvedJavaType type(String name) {
        return builder.getMetaAccess().lookupJavaType(JdkMethod.load(name));
    }

    @Override
    public void close() {
        helper.close();
    }
}
