// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.Arrays;
import java.util.stream.Stream;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.type.Stamp;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.core.common.type.TypeReference;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ComputeObjectAddressNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.PointerEqualsNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import jdk.graal.compiler.nodes.calc.SubNode;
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
import org.rvcrypto.graal.nodes.KernelNode;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** What a plugin does to the graph at one call: read the JDK's objects, check ranges, form addresses and call a kernel. */
final class CallSite implements AutoCloseable {
    private static final String AES = "com.sun.crypto.provider.AESCrypt";

    private final GraphBuilderContext builder;
    private final KernelHost host;
    private final ResolvedJavaMethod callee;
    private final InvocationPluginHelper helper;
    private final ValueNode[] arguments;
    private boolean mayLeaveHeap;

    /** The arguments include the receiver. */
    CallSite(GraphBuilderContext builder, KernelHost host, ResolvedJavaMethod callee, ValueNode[] arguments) {
        this.builder = builder;
        this.host = host;
        this.callee = callee;
        this.helper = new InvocationPluginHelper(builder, callee);
        this.arguments = arguments.clone();
    }

    GraphBuilderContext builder() {
        return builder;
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

    /** An object that can be of no other class. It may still be null, in a field that another thread has yet to fill. */
    ValueNode known(ValueNode object, String className) {
        Stamp stamp = StampFactory.objectNonNull(TypeReference.createTrustedWithoutAssumptions(type(className)));
        ValueNode nonNull = builder.nullCheckedValue(object);
        return helper.piCast(nonNull, add(new BeginNode()), stamp);
    }

    ValueNode field(ValueNode object, String name) {
        return helper.loadField(builder.nullCheckedValue(object), helper.getField(StampTool.typeOrNull(object), name));
    }

    /** Of an array whose length the JDK fixes. */
    ValueNode element(ValueNode array, int index, JavaKind kind) {
        return add(new LoadIndexedNode(null, builder.nullCheckedValue(array), ConstantNode.forInt(index), null, kind));
    }

    /** The sum of a long and an int. */
    ValueNode plus(ValueNode address, ValueNode offset) {
        return add(AddNode.create(address, SignExtendNode.create(offset, Long.SIZE, NodeView.DEFAULT), NodeView.DEFAULT));
    }

    ValueNode minus(ValueNode left, ValueNode right) {
        return add(SubNode.create(left, right, NodeView.DEFAULT));
    }

    /** The address of a checked index. A ByteBuffer's address field is relative to its array, which is null if it is direct. */
    ValueNode inBuffer(ValueNode buffer, ValueNode index) {
        mayLeaveHeap = true;
        return add(new ComputeObjectAddressNode(field(buffer, "hb"), plus(field(buffer, "address"), index)));
    }

    /** The address of a checked offset in a direct buffer. */
    ValueNode outsideHeap(ValueNode address, ValueNode offset) {
        mayLeaveHeap = true;
        return plus(address, offset);
    }

    ValueNode fieldAddress(ValueNode object, String name) {
        return add(new ComputeObjectAddressNode(object, host.offsetOf(helper.getField(StampTool.typeOrNull(object), name))));
    }

    ValueNode length(ValueNode array) {
        return helper.arraylength(builder.nullCheckedValue(array));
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

    /** 1 or 0. */
    ValueNode isSwitchedOn(Routine routine) {
        LogicNode off = host.isSwitchedOff(builder, routine);
        return off == null ? constant(1) : select(off, constant(0), constant(1));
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

    /** The cipher of a mode object that has passed {@link #aesOrFallBack}. */
    ValueNode knownAes(ValueNode mode) {
        return known(field(mode, "embeddedCipher"), AES);
    }

    /** The schedule that the cipher was initialised for. */
    ValueNode key(ValueNode aes) {
        return start(field(aes, "K"), JavaKind.Int);
    }

    ValueNode forwardKey(ValueNode aes) {
        return start(element(field(aes, "sessionK"), 0, JavaKind.Object), JavaKind.Int);
    }

    /** Calls the kernel as the last act of the method, which returns {@code result}: null if it is void. */
    void finish(Routine routine, ValueNode result, ValueNode... kernelArguments) {
        finishAfter(builder.append(new KernelNode(routine, mayLeaveHeap, kernelArguments)), result);
    }

    /** The same for a method that returns what the kernel does. */
    void finishWithResult(Routine routine, ValueNode... kernelArguments) {
        KernelNode kernel = builder.append(new KernelNode(routine, mayLeaveHeap, kernelArguments));
        finishAfter(kernel, kernel);
    }

    /** The frame state behind the kernel is the one after the return, so that no deoptimization can run the kernel again. */
    private void finishAfter(KernelNode kernel, ValueNode result) {
        JavaKind kind = callee.getSignature().getReturnKind();
        if (kind != JavaKind.Void) {
            builder.push(kind, result);
        }
        builder.setStateAfter(kernel);
        joinFallback();
    }

    /** Returns the boolean argument, and tells Graal that it is seldom true. */
    void returnAsUnlikely() {
        builder.addPush(JavaKind.Boolean, new BranchProbabilityNode(ConstantNode.forDouble(GraalDirectives.SLOWPATH_PROBABILITY), arguments[0]));
    }

    void returnValue(ValueNode value) {
        builder.addPush(callee.getSignature().getReturnKind(), value);
    }

    void returnWhether(LogicNode condition) {
        returnValue(select(condition, constant(1), constant(0)));
    }

    /**
     * Inlines a loop in the callee's place. It must have the callee's parameters: in a deoptimization HotSpot gives the caller's stack as many
     * as the loop has, and on the return takes off as many as the bytecode names. Any difference corrupts the frame.
     */
    void inPieces(Class<?> holder, String name) {
        Stream.of(holder, Pieces.class).forEach(each -> builder.getMetaAccess().lookupJavaType(each).initialize());
        ResolvedJavaMethod loop = builder.getMetaAccess().lookupJavaMethod(KernelPlugins.piece(holder, name));
        GraalError.guarantee(Arrays.equals(loop.getSignature().toParameterKinds(false), callee.getSignature().toParameterKinds(!callee.isStatic())),
                "%s lacks the parameters of %s", loop, callee);
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static, loop, arguments, false);
        joinFallback();
    }

    /** Merges the result on the stack with that of the JDK's method, if some path calls that. */
    private void joinFallback() {
        JavaKind kind = callee.getSignature().getReturnKind();
        helper.emitFinalReturn(kind, kind == JavaKind.Void ? null : builder.pop(kind));
    }

    ValueNode unsigned(ValueNode value) {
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
