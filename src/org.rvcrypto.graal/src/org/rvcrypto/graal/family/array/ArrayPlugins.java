// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static jdk.vm.ci.meta.JavaKind.Char;
import static jdk.vm.ci.meta.JavaKind.Int;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jdk.graal.compiler.core.common.Stride;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool.CharsetName;
import jdk.graal.compiler.nodes.ComputeObjectAddressNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.NegateNode;
import jdk.graal.compiler.nodes.calc.ReinterpretNode;
import jdk.graal.compiler.nodes.calc.SubNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.graal.compiler.replacements.StringLatin1InflateNode;
import jdk.graal.compiler.replacements.nodes.ArrayCompareToNode;
import jdk.graal.compiler.replacements.nodes.ArrayFillNode;
import jdk.graal.compiler.replacements.nodes.ArrayIndexOfNode;
import jdk.graal.compiler.replacements.nodes.CountPositivesNode;
import jdk.graal.compiler.replacements.nodes.EncodeArrayNode;
import jdk.graal.compiler.replacements.nodes.VectorizedHashCodeNode;
import jdk.graal.compiler.replacements.nodes.VectorizedMismatchNode;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.descriptor.Declaration;
import org.rvcrypto.graal.plugins.InvocationSite;

/**
 * The invocation plugins for the JDK's array and string loops. They make Graal's own nodes, which {@link RISCV64ArrayIntrinsics} turns into
 * calls. {@code Arrays.equals} and {@code String.equals} keep Graal's plugins.
 */
public final class ArrayPlugins {
    private static final String LATIN1 = "java.lang.StringLatin1";
    private static final String UTF16 = "java.lang.StringUTF16";
    private static final String CODING = "java.lang.StringCoding";
    private static final String SUPPORT = "jdk.internal.util.ArraysSupport";
    private static final JavaKind BYTE = JavaKind.Byte;
    /** By the type codes of the newarray bytecode, where boolean stands for unsigned bytes. */
    private static final Map<Integer, JavaKind> HASHED_KINDS = Map.of(4, JavaKind.Boolean, 5, Char, 8, BYTE, 9, JavaKind.Short, 10, Int);

    private final InvocationPlugins plugins;

    private ArrayPlugins(InvocationPlugins plugins) {
        this.plugins = plugins;
    }

    /** Registers them in place of any that Graal has for their methods. */
    public static void register(InvocationPlugins plugins) {
        ArrayPlugins self = new ArrayPlugins(plugins);
        self.registerArrays();
        self.registerSearches();
        self.registerConversions();
    }

    private void registerArrays() {
        for (JavaKind kind : JavaKind.values()) {
            if (kind.isPrimitive() && kind != JavaKind.Void) {
                register("java.util.Arrays", "void fill(%s[] array, %<s value)".formatted(kind), site -> fillAll(site, kind));
                register("java.util.Arrays", "void fill(%s[] array, int from, int to, %<s value)".formatted(kind), site -> fillRange(site, kind));
            }
        }
        register(SUPPORT, "int vectorizedMismatch(Object a, long offsetOfA, Object b, long offsetOfB, int length, int scale)",
                ArrayPlugins::mismatch);
        registerIfApplies(SUPPORT, "int vectorizedHashCode(Object array, int from, int length, int hash, int typeCode)", ArrayPlugins::hash);
    }

    private void registerSearches() {
        register(LATIN1, "int compareTo(byte[] a, byte[] b)", site -> compare(site, Stride.S1, Stride.S1));
        register(LATIN1, "int compareToUTF16(byte[] a, byte[] b)", site -> compare(site, Stride.S1, Stride.S2));
        register(UTF16, "int compareTo(byte[] a, byte[] b)", site -> compare(site, Stride.S2, Stride.S2));
        register(UTF16, "int compareToLatin1(byte[] a, byte[] b)", site -> compare(site, Stride.S2, Stride.S1));
        register(LATIN1, "int indexOfChar(byte[] array, int value, int from, int to)", site -> indexOf(site, BYTE));
        register(UTF16, "int indexOfChar(byte[] array, int value, int from, int to)", site -> indexOf(site, Char));
        register(CODING, "int countPositives(byte[] array, int offset, int length)", ArrayPlugins::countPositives);
    }

    private void registerConversions() {
        for (String chars : List.of("byte", "char")) {
            register(LATIN1, "void inflate(byte[] in, int inOffset, " + chars + "[] out, int outOffset, int length)", ArrayPlugins::inflate);
            registerCompress(UTF16, "compress", chars, CharsetName.ISO_8859_1);
        }
        registerCompress(CODING, "implEncodeISOArray", "byte", CharsetName.ISO_8859_1);
        registerCompress(CODING, "implEncodeAsciiArray", "char", CharsetName.ASCII);
        registerCompress("sun.nio.cs.ISO_8859_1$Encoder", "implEncodeISOArray", "char", CharsetName.ISO_8859_1);
    }

    private void registerCompress(String holder, String name, String chars, CharsetName charset) {
        register(holder, "int " + name + "(" + chars + "[] in, int inOffset, byte[] out, int outOffset, int length)",
                site -> compress(site, charset));
    }

    private static void fillAll(ArraySite site, JavaKind kind) {
        ArraySite.View array = site.array("array", kind);
        fill(site, array, ConstantNode.forInt(0), array.length(), site.get("value"));
    }

    private static void fillRange(ArraySite site, JavaKind kind) {
        ArraySite.View array = site.array("array", kind);
        array.checkBetween(site.get("from"), site.get("to"));
        fill(site, array, site.get("from"), SubNode.create(site.get("to"), site.get("from"), NodeView.DEFAULT), site.get("value"));
    }

    private static void fill(ArraySite site, ArraySite.View array, ValueNode from, ValueNode count, ValueNode value) {
        JavaKind kind = array.declaredKind();
        JavaKind integer = kind == JavaKind.Float ? Int : JavaKind.Long;
        ValueNode bits = kind.isNumericFloat() ? ReinterpretNode.create(integer, value, NodeView.DEFAULT) : value;
        site.finish(new ArrayFillNode(array.array(), array.offset(from), count, bits, kind));
    }

    /** As unchecked as the JDK's. A null object makes its offset an address. */
    private static void mismatch(ArraySite site) {
        site.finish(new VectorizedMismatchNode(site.add(new ComputeObjectAddressNode(site.get("a"), site.get("offsetOfA"))),
                site.add(new ComputeObjectAddressNode(site.get("b"), site.get("offsetOfB"))), site.get("length"), site.get("scale")));
    }

    /** Each of the JDK's callers knows the array's type and the code. */
    private static boolean hash(ArraySite site) {
        ResolvedJavaType type = StampTool.typeOrNull(site.get("array"));
        JavaKind seen = site.get("typeCode").isJavaConstant() ? HASHED_KINDS.get(site.get("typeCode").asJavaConstant().asInt()) : null;
        JavaKind declared = type != null && type.isArray() ? type.getComponentType().getJavaKind() : null;
        if (seen == null || !(declared == BYTE ? seen.getByteCount() == 1 || seen == Char : declared == seen && seen != JavaKind.Boolean)) {
            return false;
        }
        ValueNode data = site.array("array", declared, seen).range(site.get("from"), site.get("length"));
        site.finish(new VectorizedHashCodeNode(data, site.get("length"), site.get("hash"), seen));
        return true;
    }

    /** The node takes the narrower string first. */
    private static void compare(ArraySite site, Stride ofA, Stride ofB) {
        ArraySite.View a = site.array("a", BYTE);
        ArraySite.View b = site.array("b", BYTE);
        if (ofA.value <= ofB.value) {
            site.finish(new ArrayCompareToNode(a.start(), a.length(), b.start(), b.length(), ofA, ofB));
        } else {
            site.finish(new ArrayCompareToNode(b.start(), b.length(), a.start(), a.length(), ofB, ofA),
                    order -> NegateNode.create(order, NodeView.DEFAULT));
        }
    }

    /** Latin-1 looks for the value's low byte, and UTF-16 finds nothing if the value is no char. */
    private static void indexOf(ArraySite site, JavaKind kind) {
        ArraySite.View array = site.array("array", kind);
        ValueNode from = site.get("from");
        ValueNode to = site.get("to");
        array.checkBetween(from, to);
        ValueNode wanted = site.add(AndNode.create(site.get("value"), ConstantNode.forInt((1 << kind.getBitCount()) - 1), NodeView.DEFAULT));
        if (kind == Char) {
            from = site.add(ConditionalNode.create(IntegerEqualsNode.create(wanted, site.get("value"), NodeView.DEFAULT), from, to,
                    NodeView.DEFAULT));
        }
        site.finish(ArrayIndexOfNode.createIndexOfSingle(site.builder(), BYTE, Stride.fromJavaKind(kind), array.array(), to, from, wanted));
    }

    private static void countPositives(ArraySite site) {
        site.finish(new CountPositivesNode(site.array("array", BYTE).range(site.get("offset"), site.get("length")), site.get("length")));
    }

    private static void inflate(ArraySite site) {
        ValueNode length = site.get("length");
        ArraySite.View in = site.array("in", BYTE);
        ArraySite.View out = site.array("out", Char);
        site.finish(new StringLatin1InflateNode(in.range(site.get("inOffset"), length), out.range(site.get("outOffset"), length), length,
                out.declaredKind()));
    }

    /** Compressing a string is the same as encoding it in ISO 8859-1. */
    private static void compress(ArraySite site, CharsetName charset) {
        ValueNode length = site.get("length");
        ArraySite.View in = site.array("in", Char);
        ArraySite.View out = site.array("out", BYTE);
        site.finish(new EncodeArrayNode(in.range(site.get("inOffset"), length), out.range(site.get("outOffset"), length), length, charset,
                in.declaredKind()));
    }

    private void register(String holder, String method, Consumer<ArraySite> body) {
        registerIfApplies(holder, method, site -> {
            body.accept(site);
            return true;
        });
    }

    /** @param body returns false, before it has changed the graph, to leave the call alone */
    private void registerIfApplies(String holder, String method, Predicate<ArraySite> body) {
        Declaration declared = Declaration.parse(method);
        // Required, because Graal drops the others wherever HotSpot has its own intrinsic off, as it has most of these without V.
        new InvocationPlugins.Registration(plugins, holder).setAllowOverwrite(true).register(
                new InvocationPlugin.RequiredInlineOnlyInvocationPlugin(declared.name(), declared.parameterTypes().toArray(Type[]::new)) {
                    @Override
                    public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                        try (ArraySite site = new ArraySite(builder, callee, declared.names(), arguments)) {
                            return InvocationSite.isPossible(builder) && body.test(site);
                        }
                    }
                });
    }
}
