// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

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
import org.rvcrypto.graal.nodes.RISCV64ArrayIntrinsics;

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
                Class<?> element = kind.toJavaClass();
                register("java.util.Arrays", "fill", site -> fillAll(site, kind), element.arrayType(), element);
                register("java.util.Arrays", "fill", site -> fillRange(site, kind), element.arrayType(), int.class, int.class, element);
            }
        }
        register(SUPPORT, "vectorizedMismatch", ArrayPlugins::mismatch, Object.class, long.class, Object.class, long.class, int.class, int.class);
        registerIfApplies(SUPPORT, "vectorizedHashCode", ArrayPlugins::hash, Object.class, int.class, int.class, int.class, int.class);
    }

    private void registerSearches() {
        register(LATIN1, "compareTo", site -> compare(site, Stride.S1, Stride.S1), byte[].class, byte[].class);
        register(LATIN1, "compareToUTF16", site -> compare(site, Stride.S1, Stride.S2), byte[].class, byte[].class);
        register(UTF16, "compareTo", site -> compare(site, Stride.S2, Stride.S2), byte[].class, byte[].class);
        register(UTF16, "compareToLatin1", site -> compare(site, Stride.S2, Stride.S1), byte[].class, byte[].class);
        register(LATIN1, "indexOfChar", site -> indexOf(site, BYTE), byte[].class, int.class, int.class, int.class);
        register(UTF16, "indexOfChar", site -> indexOf(site, Char), byte[].class, int.class, int.class, int.class);
        register(CODING, "countPositives", ArrayPlugins::countPositives, byte[].class, int.class, int.class);
    }

    private void registerConversions() {
        for (Class<?> chars : List.of(byte[].class, char[].class)) {
            register(LATIN1, "inflate", ArrayPlugins::inflate, byte[].class, int.class, chars, int.class, int.class);
            registerCompress(UTF16, "compress", chars, CharsetName.ISO_8859_1);
        }
        registerCompress(CODING, "implEncodeISOArray", byte[].class, CharsetName.ISO_8859_1);
        registerCompress(CODING, "implEncodeAsciiArray", char[].class, CharsetName.ASCII);
        registerCompress("sun.nio.cs.ISO_8859_1$Encoder", "implEncodeISOArray", char[].class, CharsetName.ISO_8859_1);
    }

    private void registerCompress(String holder, String name, Class<?> chars, CharsetName charset) {
        register(holder, name, site -> compress(site, charset), chars, int.class, byte[].class, int.class, int.class);
    }

    /** (array, value) */
    private static void fillAll(ArraySite site, JavaKind kind) {
        ArraySite.View array = site.array(0, kind);
        fill(site, array, ConstantNode.forInt(0), array.length(), site.argument(1));
    }

    /** (array, from, to, value) */
    private static void fillRange(ArraySite site, JavaKind kind) {
        ArraySite.View array = site.array(0, kind);
        array.checkBetween(site.argument(1), site.argument(2));
        fill(site, array, site.argument(1), SubNode.create(site.argument(2), site.argument(1), NodeView.DEFAULT), site.argument(3));
    }

    private static void fill(ArraySite site, ArraySite.View array, ValueNode from, ValueNode count, ValueNode value) {
        JavaKind kind = array.declaredKind();
        JavaKind integer = kind == JavaKind.Float ? Int : JavaKind.Long;
        ValueNode bits = kind.isNumericFloat() ? ReinterpretNode.create(integer, value, NodeView.DEFAULT) : value;
        site.finish(new ArrayFillNode(array.array(), array.offset(from), count, bits, kind));
    }

    /** (a, offsetOfA, b, offsetOfB, length, scale), as unchecked as the JDK's. A null object makes its offset an address. */
    private static void mismatch(ArraySite site) {
        site.finish(new VectorizedMismatchNode(site.add(new ComputeObjectAddressNode(site.argument(0), site.argument(1))),
                site.add(new ComputeObjectAddressNode(site.argument(2), site.argument(3))), site.argument(4), site.argument(5)));
    }

    /** (array, from, length, hash, typeCode). Each of the JDK's callers knows the array's type and the code. */
    private static boolean hash(ArraySite site) {
        ResolvedJavaType type = StampTool.typeOrNull(site.argument(0));
        JavaKind seen = site.argument(4).isJavaConstant() ? HASHED_KINDS.get(site.argument(4).asJavaConstant().asInt()) : null;
        JavaKind declared = type != null && type.isArray() ? type.getComponentType().getJavaKind() : null;
        if (seen == null || !(declared == BYTE ? seen.getByteCount() == 1 || seen == Char : declared == seen && seen != JavaKind.Boolean)) {
            return false;
        }
        ValueNode data = site.array(0, declared, seen).range(site.argument(1), site.argument(2));
        site.finish(new VectorizedHashCodeNode(data, site.argument(2), site.argument(3), seen));
        return true;
    }

    /** (a, b). The node takes the narrower string first. */
    private static void compare(ArraySite site, Stride ofA, Stride ofB) {
        ArraySite.View a = site.array(0, BYTE);
        ArraySite.View b = site.array(1, BYTE);
        if (ofA.value <= ofB.value) {
            site.finish(new ArrayCompareToNode(a.start(), a.length(), b.start(), b.length(), ofA, ofB));
        } else {
            site.finish(new ArrayCompareToNode(b.start(), b.length(), a.start(), a.length(), ofB, ofA),
                    order -> NegateNode.create(order, NodeView.DEFAULT));
        }
    }

    /** (array, value, from, to). Latin-1 looks for the value's low byte, and UTF-16 finds nothing if the value is no char. */
    private static void indexOf(ArraySite site, JavaKind kind) {
        ArraySite.View array = site.array(0, kind);
        ValueNode from = site.argument(2);
        ValueNode to = site.argument(3);
        array.checkBetween(from, to);
        ValueNode wanted = site.add(AndNode.create(site.argument(1), ConstantNode.forInt((1 << kind.getBitCount()) - 1), NodeView.DEFAULT));
        if (kind == Char) {
            from = site.add(ConditionalNode.create(IntegerEqualsNode.create(wanted, site.argument(1), NodeView.DEFAULT), from, to, NodeView.DEFAULT));
        }
        site.finish(ArrayIndexOfNode.createIndexOfSingle(site.builder(), BYTE, Stride.fromJavaKind(kind), array.array(), to, from, wanted));
    }

    /** (array, offset, length) */
    private static void countPositives(ArraySite site) {
        site.finish(new CountPositivesNode(site.array(0, BYTE).range(site.argument(1), site.argument(2)), site.argument(2)));
    }

    /** (in, inOffset, out, outOffset, length) */
    private static void inflate(ArraySite site) {
        ValueNode length = site.argument(4);
        ArraySite.View in = site.array(0, BYTE);
        ArraySite.View out = site.array(2, Char);
        site.finish(new StringLatin1InflateNode(in.range(site.argument(1), length), out.range(site.argument(3), length), length, out.declaredKind()));
    }

    /** (in, inOffset, out, outOffset, length). Compressing a string is the same as encoding it in ISO 8859-1. */
    private static void compress(ArraySite site, CharsetName charset) {
        ValueNode length = site.argument(4);
        ArraySite.View in = site.array(0, Char);
        ArraySite.View out = site.array(2, BYTE);
        site.finish(new EncodeArrayNode(in.range(site.argument(1), length), out.range(site.argument(3), length), length, charset, in.declaredKind()));
    }

    private void register(String holder, String name, Consumer<ArraySite> body, Type... parameters) {
        registerIfApplies(holder, name, site -> {
            body.accept(site);
            return true;
        }, parameters);
    }

    /** @param body returns false, before it has changed the graph, to leave the call alone */
    private void registerIfApplies(String holder, String name, Predicate<ArraySite> body, Type... parameters) {
        // Required, because Graal drops the others wherever HotSpot has its own intrinsic off, as it has most of these without V.
        new InvocationPlugins.Registration(plugins, holder).setAllowOverwrite(true).register(
                new InvocationPlugin.RequiredInlineOnlyInvocationPlugin(name, parameters) {
                    @Override
                    public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                        try (ArraySite site = new ArraySite(builder, callee, arguments)) {
                            return ArraySite.isPossible(builder) && body.test(site);
                        }
                    }
                });
    }
}
