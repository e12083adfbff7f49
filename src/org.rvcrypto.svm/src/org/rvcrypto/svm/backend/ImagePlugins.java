// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.UnmanagedMemoryUtil;
import com.oracle.svm.core.graal.word.DynamicHubAccess;
import com.oracle.svm.core.sampler.SamplerSampleWriter;
import com.oracle.svm.util.ReflectionUtil;
import java.lang.ref.Reference;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jdk.graal.compiler.core.common.memory.BarrierType;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.core.common.type.IntegerStamp;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NamedLocationIdentity;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.LeftShiftNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import jdk.graal.compiler.nodes.extended.JavaReadNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InlineInvokePlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.nodes.java.LoadFieldNode;
import jdk.graal.compiler.nodes.memory.ReadNode;
import jdk.graal.compiler.nodes.memory.address.AddressNode;
import jdk.graal.compiler.nodes.memory.address.IndexAddressNode;
import jdk.graal.compiler.nodes.memory.address.OffsetAddressNode;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.common.inlining.info.InlineInfo;
import jdk.graal.compiler.replacements.StringUTF16Snippets;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.graalvm.word.LocationIdentity;
import org.graalvm.word.Pointer;
import org.graalvm.word.UnsignedWord;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.KernelPlugins;
import org.rvcrypto.graal.catalogue.ParserRules;
import org.rvcrypto.graal.family.array.ArrayPlugins;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.lir.plugins.MathPlugins;
import org.rvcrypto.graal.lir.plugins.StockPlugins;
import org.rvcrypto.graal.plugins.KernelNode;
import org.rvcrypto.svm.kernels.KernelStubs;
import org.rvcrypto.svm.runtime.AlignedMemory;
import org.rvcrypto.svm.runtime.PrimitiveCopy;

/** Fits the builder's graph-builder plugins to this back end. */
public final class ImagePlugins {
    private static final Set<String> BIT_TWIDDLERS = Set.of("Ljava/lang/Long;", "Ljava/lang/Integer;", "Ljava/lang/Short;", "Ljava/lang/Character;",
            "Ljdk/internal/misc/Unsafe;");

    private ImagePlugins() {
    }

    /** The builder encodes the snippets for strings on every target, and they cannot do without this. */
    public static void registerForSnippets(GraphBuilderConfiguration.Plugins all) {
        all.getInvocationPlugins().register(StringUTF16Snippets.class,
                new InvocationPlugin.RequiredInlineOnlyInvocationPlugin("getChar", byte[].class, int.class) {
                    @Override
                    public boolean apply(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode bytes,
                            ValueNode index) {
                        ValueNode offset = builder.add(new LeftShiftNode(index, ConstantNode.forInt(1)));
                        IndexAddressNode address = builder.add(new IndexAddressNode(bytes, offset, JavaKind.Byte));
                        builder.addPush(JavaKind.Char, new JavaReadNode(JavaKind.Char, address,
                                NamedLocationIdentity.getArrayLocation(JavaKind.Byte), BarrierType.NONE, MemoryOrderMode.PLAIN, false));
                        return true;
                    }
                });
    }

    /** Puts our plugins in front of the builder's, and hides those of the builder's that this CPU cannot serve. */
    public static void register(GraphBuilderConfiguration.Plugins all, CpuTarget cpu, KernelStubs stubs) {
        InvocationPlugins stock = all.getInvocationPlugins();
        StockPlugins plugins = new StockPlugins(stock, cpu);
        ReflectionUtil.writeField(GraphBuilderConfiguration.Plugins.class, "invocationPlugins", all, plugins);
        MathPlugins.register(plugins);
        ArrayPlugins.register(plugins);
        KernelPlugins.register(plugins, stubs);
        stubs.registerPlugin(plugins);
        Map.of("copyLongs", ArrayRoutines.COPY_LONGS, "fillLongs", ArrayRoutines.FILL_LONGS).forEach((name, routine) -> plugins.register(
                AlignedMemory.class, new InvocationPlugin.RequiredInlineOnlyInvocationPlugin(name, routine.parameterTypes().toArray(Class[]::new)) {
                    @Override
                    public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                        builder.add(new KernelNode(routine, false, arguments));
                        return true;
                    }
                }));
        ParserRules.register(all, stubs, false);
        all.prependNodePlugin(new NodePlugin() {
            @Override
            public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod callee, ValueNode[] arguments) {
                return is(callee, DynamicHubAccess.class, "readShort") && readTypeId(builder, arguments)
                        || is(callee, Object.class, "clone") && cloneBytes(builder, arguments[0])
                        || is(callee, UnmanagedMemoryUtil.class, "copy") && copyInSampler(builder, arguments)
                        || is(callee, Reference.class, "get0") && readReferent(builder, callee.getDeclaringClass(), arguments[0]);
            }
        });
        all.appendInlineInvokePlugin(new InlineInvokePlugin() {
            /** Uninterruptible code calls methods such as Long.bitCount, trusting that a plugin takes the call away. Now inlining must. */
            @Override
            public InlineInfo shouldInlineInvoke(GraphBuilderContext builder, ResolvedJavaMethod callee, ValueNode[] arguments) {
                boolean inline = isBitTwiddler(callee) && callee.hasBytecodes()
                        && Uninterruptible.Utils.isUninterruptible(builder.getGraph().method())
                        && (builder.getDepth() > 0 && isBitTwiddler(builder.getMethod()) || isHidden(callee, builder.getOptions()));
                return inline ? InlineInfo.createStandardInlineInfo(callee) : null;
            }

            private boolean isHidden(ResolvedJavaMethod method, OptionValues options) {
                return stock.lookupInvocation(method, options) != null && plugins.lookupInvocation(method, options) == null;
            }
        });
    }

    /** (hub, offset, location, no guard). The builder's own plugin loads an int for this short, misaligned in half of all type checks. */
    private static boolean readTypeId(GraphBuilderContext builder, ValueNode[] arguments) {
        AddressNode address = builder.add(new OffsetAddressNode(arguments[0], SignExtendNode.create(arguments[1], Long.SIZE, NodeView.DEFAULT)));
        LocationIdentity location = builder.getSnippetReflection().asObject(LocationIdentity.class, arguments[2].asJavaConstant());
        ValueNode id = builder.add(new ReadNode(address, location, IntegerStamp.create(Short.SIZE), BarrierType.NONE, MemoryOrderMode.PLAIN));
        builder.addPush(JavaKind.Short, SignExtendNode.create(id, Integer.SIZE, NodeView.DEFAULT));
        return true;
    }

    /** Keys and nonces are cloned at each step, and the builder's way for any object costs three times as much. */
    private static boolean cloneBytes(GraphBuilderContext builder, ValueNode original) {
        return builder.getMetaAccess().lookupJavaType(byte[].class).equals(StampTool.typeOrNull(original))
                && callInstead(builder, ReflectionUtil.lookupMethod(PrimitiveCopy.class, "cloneBytes", byte[].class), original);
    }

    /** JFR's handler of SIGPROF moves the start of a sample to a new buffer here. */
    private static boolean copyInSampler(GraphBuilderContext builder, ValueNode[] arguments) {
        return is(builder.getMethod(), SamplerSampleWriter.class, "accommodate") && callInstead(builder,
                ReflectionUtil.lookupMethod(AlignedMemory.class, "copyWithoutVectors", Pointer.class, Pointer.class, UnsignedWord.class), arguments);
    }

    private static boolean callInstead(GraphBuilderContext builder, Method method, ValueNode... arguments) {
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static, builder.getMetaAccess().lookupJavaMethod(method), arguments, false);
        return true;
    }

    /** Later updates of JDK 25, Debian's among them, read it through a native method that the builder does not know. */
    private static boolean readReferent(GraphBuilderContext builder, ResolvedJavaType type, ValueNode reference) {
        ResolvedJavaField referent = Stream.of(type.getInstanceFields(false)).filter(field -> field.getName().equals("referent")).findFirst()
                .orElseThrow();
        builder.addPush(JavaKind.Object, LoadFieldNode.create(builder.getAssumptions(), builder.nullCheckedValue(reference), referent));
        return true;
    }

    private static boolean is(ResolvedJavaMethod method, Class<?> holder, String name) {
        return method.getName().equals(name) && method.getDeclaringClass().toClassName().equals(holder.getName());
    }

    private static boolean isBitTwiddler(ResolvedJavaMethod method) {
        return BIT_TWIDDLERS.contains(method.getDeclaringClass().getName());
    }
}
