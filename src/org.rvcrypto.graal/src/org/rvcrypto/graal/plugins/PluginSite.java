// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.type.Stamp;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.core.common.type.TypeReference;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.ComputeObjectAddressNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.graal.compiler.nodes.calc.CompareNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.calc.LeftShiftNode;
import jdk.graal.compiler.nodes.calc.PointerEqualsNode;
import jdk.graal.compiler.nodes.calc.RightShiftNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import jdk.graal.compiler.nodes.calc.SubNode;
import jdk.graal.compiler.nodes.calc.ZeroExtendNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.extended.LoadHubNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.java.InstanceOfNode;
import jdk.graal.compiler.nodes.java.LoadIndexedNode;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.graal.compiler.replacements.InvocationPluginHelper;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.JdkMethod;

/** What a plugin does to the graph in one place: read the JDK's objects, check ranges, form addresses and call its routine's kernel. */
public abstract class PluginSite {
    /** The name of the receiver among the arguments. */
    public static final String THIS = "this";

    final GraphBuilderContext builder;
    final InvocationPluginHelper helper;
    final KernelHost host;
    final Contract routine;
    private final Map<String, ValueNode> arguments = new HashMap<>();
    private boolean mayLeaveHeap;

    PluginSite(GraphBuilderContext builder, KernelHost host, Contract routine, ResolvedJavaMethod method, List<String> names, ValueNode[] values) {
        this.builder = builder;
        this.helper = new InvocationPluginHelper(builder, method);
        this.host = host;
        this.routine = routine;
        IntStream.range(0, values.length).forEach(i -> arguments.put(names.get(i), values[i]));
    }

    /** Sends a call to the JDK's own code if the condition has this value. Returns the guard of the other calls. */
    abstract GuardingNode leaveIf(LogicNode condition, boolean value, double probability);

    /** The frame state behind the kernel must be the one after the return, so that no deoptimization can run the kernel again. */
    abstract void returnAfter(KernelNode kernel, ValueNode result);

    /** The argument that has this name in the method's declaration. */
    public ValueNode get(String name) {
        return Objects.requireNonNull(arguments.get(name), name);
    }

    public ValueNode[] all(String... names) {
        return Stream.of(names).map(this::get).toArray(ValueNode[]::new);
    }

    public <T extends ValueNode> T add(T node) {
        return builder.add(node);
    }

    public ValueNode constant(int value) {
        return add(ConstantNode.forInt(value));
    }

    public ValueNode sum(ValueNode left, ValueNode right) {
        return add(AddNode.create(left, right, NodeView.DEFAULT));
    }

    /** The sum of a long and an int. */
    public ValueNode plus(ValueNode address, ValueNode offset) {
        return sum(address, SignExtendNode.create(offset, Long.SIZE, NodeView.DEFAULT));
    }

    public ValueNode minus(ValueNode left, ValueNode right) {
        return add(SubNode.create(left, right, NodeView.DEFAULT));
    }

    public ValueNode masked(ValueNode value, int mask) {
        return add(AndNode.create(value, constant(mask), NodeView.DEFAULT));
    }

    public ValueNode shiftedRight(ValueNode value, int bits) {
        return add(RightShiftNode.create(value, bits, NodeView.DEFAULT));
    }

    public ValueNode shiftedLeft(ValueNode value, int bits) {
        return add(LeftShiftNode.create(value, constant(bits), NodeView.DEFAULT));
    }

    public ValueNode least(ValueNode left, ValueNode right) {
        return select(IntegerLessThanNode.create(left, right, NodeView.DEFAULT), left, right);
    }

    public ValueNode unsigned(ValueNode value) {
        return add(ZeroExtendNode.create(value, Long.SIZE, NodeView.DEFAULT));
    }

    public ValueNode select(LogicNode condition, ValueNode ifTrue, ValueNode ifFalse) {
        return add(ConditionalNode.create(condition, ifTrue, ifFalse, NodeView.DEFAULT));
    }

    /** 1 or 0. */
    public ValueNode whether(LogicNode condition) {
        return select(condition, constant(1), constant(0));
    }

    public LogicNode isInstance(ValueNode object, String className) {
        return add(InstanceOfNode.create(TypeReference.createWithoutAssumptions(type(className)), object));
    }

    /** The object is not null. Comparing hubs needs none of the snippets of a general instanceof. */
    public static LogicNode isExactly(GraphBuilderContext builder, ValueNode object, ResolvedJavaType type) {
        ValueNode hub = builder.add(LoadHubNode.create(object, builder.getStampProvider(), builder.getMetaAccess(), builder.getConstantReflection()));
        ValueNode wanted = ConstantNode.forConstant(hub.stamp(NodeView.DEFAULT), builder.getConstantReflection().asObjectHub(type),
                builder.getMetaAccess(), builder.getGraph());
        return PointerEqualsNode.create(hub, wanted, NodeView.DEFAULT);
    }

    public ValueNode nonNull(ValueNode object) {
        return builder.nullCheckedValue(object);
    }

    /** For an object that is null in ordinary use. */
    public ValueNode presentOrFallBack(ValueNode object) {
        GuardingNode guard = leaveIf(IsNullNode.create(object), true, GraalDirectives.UNLIKELY_PROBABILITY);
        return helper.piCast(object, guard, StampFactory.objectNonNull());
    }

    /** An object that can be of no other class. It may still be null, in a field that another thread has yet to fill. */
    public ValueNode known(ValueNode object, String className) {
        Stamp stamp = StampFactory.objectNonNull(TypeReference.createTrustedWithoutAssumptions(type(className)));
        return helper.piCast(nonNull(object), add(new BeginNode()), stamp);
    }

    /** An object of any other class goes to the JDK's own code. */
    public ValueNode exactlyOrFallBack(ValueNode object, String className) {
        ValueNode nonNull = nonNull(object);
        GuardingNode guard = leaveIf(isExactly(builder, nonNull, type(className)), false, GraalDirectives.UNLIKELY_PROBABILITY);
        return helper.piCast(nonNull, guard, StampFactory.objectNonNull(TypeReference.createExactTrusted(type(className))));
    }

    /** The same for its subclasses too. */
    public ValueNode instanceOrFallBack(ValueNode object, String className) {
        ValueNode nonNull = nonNull(object);
        GuardingNode guard = leaveIf(isInstance(nonNull, className), false, GraalDirectives.UNLIKELY_PROBABILITY);
        return helper.piCast(nonNull, guard, StampFactory.objectNonNull(TypeReference.createTrustedWithoutAssumptions(type(className))));
    }

    /** Before anything is written. The length is not negative. */
    public ValueNode newBytes(ValueNode length) {
        return host.newBytes(builder, length);
    }

    public ValueNode field(ValueNode object, String name) {
        return helper.loadField(nonNull(object), fieldOf(object, name));
    }

    /** As a long. */
    public ValueNode fieldOffset(ValueNode object, String name) {
        return add(host.offsetOf(fieldOf(object, name)));
    }

    public ValueNode fieldAddress(ValueNode object, String name) {
        return add(new ComputeObjectAddressNode(object, fieldOffset(object, name)));
    }

    /** Of an array whose length the JDK fixes. */
    public ValueNode element(ValueNode array, int index, JavaKind kind) {
        return add(new LoadIndexedNode(null, nonNull(array), ConstantNode.forInt(index), null, kind));
    }

    public ValueNode length(ValueNode array) {
        return helper.arraylength(nonNull(array));
    }

    /** The address of an array's first element. */
    public ValueNode start(ValueNode array, JavaKind elements) {
        return helper.arrayStart(nonNull(array), elements);
    }

    /** The address of the last ints of an array, of which the JDK has checked that it has as many. */
    public ValueNode intsFromEnd(ValueNode array, ValueNode count) {
        ValueNode nonNull = nonNull(array);
        return helper.arrayElementPointer(nonNull, JavaKind.Int, minus(length(nonNull), count));
    }

    /** The address of an element whose range is checked. */
    public ValueNode bytes(ValueNode array, ValueNode offset) {
        return helper.arrayElementPointer(array, JavaKind.Byte, offset);
    }

    /** The same for two arguments. */
    public ValueNode bytes(String array, String offset) {
        return bytes(get(array), get(offset));
    }

    /** Outside the range, the JDK's own code takes over before anything is written, and throws. */
    public ValueNode checkedBytes(String array, String offset, ValueNode length) {
        return bytes(withRange(array, offset, length), get(offset));
    }

    /** Checks as {@link #checkedBytes} does, and returns the array. */
    public ValueNode withRange(String array, String offset, ValueNode length) {
        return reaching(get(array), sum(unsigned(get(offset)), unsigned(length)));
    }

    /** The same for the first elements of any array. */
    public ValueNode withLength(ValueNode array, ValueNode length) {
        return reaching(array, unsigned(length));
    }

    /** The address of a checked index. A ByteBuffer's address field is relative to its array, which is null if it is direct. */
    public ValueNode inBuffer(String buffer, String index) {
        return inBuffer(get(buffer), get(index));
    }

    public ValueNode inBuffer(ValueNode buffer, ValueNode index) {
        mayLeaveHeap = true;
        return add(new ComputeObjectAddressNode(field(buffer, "hb"), plus(field(buffer, "address"), index)));
    }

    /** The address of a checked offset in a direct buffer. */
    public ValueNode outsideHeap(String address, String offset) {
        mayLeaveHeap = true;
        return plus(get(address), get(offset));
    }

    public void fallBackIf(ValueNode left, Condition condition, ValueNode right) {
        Condition.CanonicalizedCondition plain = condition.canonicalize();
        leaveIf(CompareNode.createCompareNode(plain.getCanonicalCondition(), plain.mustMirror() ? right : left, plain.mustMirror() ? left : right,
                builder.getConstantReflection(), NodeView.DEFAULT), !plain.mustNegate(), GraalDirectives.UNLIKELY_PROBABILITY);
    }

    /** Null if the routine's kernel is certain to be on. In an {@link OwnRootSite}, it must come before anything is written. */
    public LogicNode isSwitchedOff(Contract some) {
        return host.isSwitchedOff(builder, some);
    }

    /** Takes what {@link #isSwitchedOff} gives. */
    public void fallBackIf(LogicNode switchedOff) {
        if (switchedOff != null) {
            leaveIf(switchedOff, true, GraalDirectives.SLOWPATH_PROBABILITY);
        }
    }

    /** Calls the kernel as the last act of the method, which returns {@code result}: null if it is void. */
    public void finish(ValueNode result, ValueNode... kernelArguments) {
        returnAfter(call(kernelArguments), result);
    }

    /** The same for a method that returns what the kernel does. */
    public void finishWithResult(ValueNode... kernelArguments) {
        KernelNode kernel = call(kernelArguments);
        returnAfter(kernel, kernel);
    }

    KernelNode call(ValueNode... kernelArguments) {
        return builder.append(new KernelNode(routine, mayLeaveHeap, kernelArguments));
    }

    void requireAtMost(ValueNode end, ValueNode limit) {
        leaveIf(IntegerLessThanNode.create(limit, end, NodeView.DEFAULT), true, GraalDirectives.SLOWPATH_PROBABILITY);
    }

    ResolvedJavaField fieldOf(ValueNode object, String name) {
        return helper.getField(StampTool.typeOrNull(object), name);
    }

    private ValueNode reaching(ValueNode array, ValueNode end) {
        ValueNode nonNull = nonNull(array);
        requireAtMost(end, unsigned(length(nonNull)));
        return nonNull;
    }

    private ResolvedJavaType type(String name) {
        return builder.getMetaAccess().lookupJavaType(JdkMethod.load(name));
    }
}
