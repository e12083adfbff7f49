// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InlineInvokePlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.phases.common.inlining.info.InlineInfo;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.JdkMethod;
import org.rvcrypto.graal.kernel.Routine;

/** The invocation plugins: for each JDK method of the catalogue, how its arguments become those of a kernel. */
public final class KernelPlugins {
    /** Goes before a parser's other rules for inlining. The plugins for the loops of {@link Pieces} need those inlined as they are parsed. */
    public static final InlineInvokePlugin INLINE_PIECES = new InlineInvokePlugin() {
        @Override
        public InlineInfo shouldInlineInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
            boolean isLoop = method.getDeclaringClass().toClassName().equals(Pieces.class.getName()) && !method.getName().matches(".*Piece|callJdk");
            return isLoop ? InlineInfo.createStandardInlineInfo(method) : null;
        }
    };

    /** The others have a file for each family. */
    private static final Set<Routine> HERE = EnumSet.range(Routine.CRC32, Routine.GCM);

    private final InvocationPlugins plugins;
    private final KernelHost host;
    private final Map<Routine, Choice> choices = new EnumMap<>(Routine.class);

    private KernelPlugins(InvocationPlugins plugins, KernelHost host) {
        this.plugins = plugins;
        this.host = host;
    }

    /** Registers plugins for the chosen kernels, in place of any that Graal has for their methods. */
    public static void register(InvocationPlugins plugins, List<Choice> choices) {
        register(plugins, choices, new KernelHost() { });
    }

    public static void register(InvocationPlugins plugins, List<Choice> choices, KernelHost host) {
        KernelPlugins self = new KernelPlugins(plugins, host);
        for (Choice choice : choices) {
            self.choices.put(choice.routine(), choice);
            for (JdkMethod method : HERE.contains(choice.routine()) ? choice.intrinsic().methods() : List.<JdkMethod>of()) {
                boolean direct = choice.intrinsic().methods().indexOf(method) == 1;
                self.register(method.reflect(), site -> replace(site, choice, direct));
            }
        }
        self.registerPieces();
        DigestPlugins.register(self);
        ChaChaPlugins.register(self);
        BigIntegerPlugins.register(self);
    }

    /** Null if the routine has no kernel here. */
    Choice choice(Routine routine) {
        return choices.get(routine);
    }

    /** Replaces the method at this place in the routine's entry, if the routine has a kernel. */
    void replaceStatic(Routine routine, int place, BiConsumer<CallSite, Choice> body) {
        replaceIfChosen(routine, place, true, body);
    }

    void replaceInstance(Routine routine, int place, BiConsumer<CallSite, Choice> body) {
        replaceIfChosen(routine, place, false, body);
    }

    private void replaceIfChosen(Routine routine, int place, boolean isStatic, BiConsumer<CallSite, Choice> body) {
        Choice choice = choices.get(routine);
        if (choice != null) {
            register(choice.intrinsic().methods().get(place), isStatic, site -> {
                site.fallBackIfSwitchedOff(routine);
                body.accept(site, choice);
            });
        }
    }

    private static void replace(CallSite site, Choice choice, boolean direct) {
        site.fallBackIfSwitchedOff(choice.routine());
        switch (choice.routine()) {
            case CRC32 -> site.inPieces(direct ? "crc32Direct" : "crc32");
            case CRC32C -> site.inPieces(direct ? "crc32cDirect" : "crc32c");
            case ADLER32 -> site.inPieces(direct ? "adler32Direct" : "adler32");
            case POLY1305 -> site.inPieces("poly1305");
            case GHASH -> site.inPieces("ghash");
            case ECB_ENCRYPT, ECB_DECRYPT -> {
                site.aesOrFallBack(site.argument(0));
                site.inPieces(choice.routine() == Routine.ECB_ENCRYPT ? "ecbEncrypt" : "ecbDecrypt");
            }
            case AES_ENCRYPT_BLOCK, AES_DECRYPT_BLOCK -> oneBlock(site, choice);
            case CBC_ENCRYPT, CBC_DECRYPT -> cbc(site, choice);
            case CTR -> ctr(site, choice);
            case GCM -> gcm(site, choice);
        }
    }

    /** (aes, in, inOffset, out, outOffset), with no range checked. */
    private static void oneBlock(CallSite site, Choice choice) {
        ValueNode aes = site.argument(0);
        ValueNode block = site.add(ConstantNode.forInt(16));
        ValueNode in = site.checkedBytes(site.argument(1), site.argument(2), block);
        ValueNode out = site.checkedBytes(site.argument(3), site.argument(4), block);
        finishAes(site, choice, aes, null, in, out, site.key(aes));
    }

    /** (mode, in, inOffset, length, out, outOffset) */
    private static void cbc(CallSite site, Choice choice) {
        ValueNode mode = site.argument(0);
        ValueNode length = site.argument(3);
        ValueNode aes = site.aesOrFallBack(mode);
        finishAes(site, choice, aes, length, site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)),
                site.key(aes), site.start(site.field(mode, "r"), JavaKind.Byte), length);
    }

    /** (mode, in, inOffset, length, out, outOffset) */
    private static void ctr(CallSite site, Choice choice) {
        ValueNode mode = site.argument(0);
        ValueNode length = site.argument(3);
        ValueNode aes = site.aesOrFallBack(mode);
        site.finish(choice, length, site.bytes(site.argument(1), site.argument(2)), site.bytes(site.argument(4), site.argument(5)), site.key(aes),
                site.start(site.field(mode, "counter"), JavaKind.Byte), length, site.start(site.field(mode, "encryptedCounter"), JavaKind.Byte),
                site.fieldAddress(mode, "used"));
    }

    /** (in, inOffset, length, ct, ctOffset, out, outOffset, gctr, ghash), with no range checked. It returns how much it did: all whole blocks. */
    private static void gcm(CallSite site, Choice choice) {
        ValueNode gctr = site.argument(7);
        ValueNode ghash = site.argument(8);
        ValueNode aes = site.aesOrFallBack(gctr);
        ValueNode length = site.add(AndNode.create(site.argument(2), ConstantNode.forInt(-16), NodeView.DEFAULT));
        site.finish(choice, length, site.checkedBytes(site.argument(0), site.argument(1), length), length,
                site.checkedBytes(site.argument(3), site.argument(4), length), site.checkedBytes(site.argument(5), site.argument(6), length),
                site.key(aes), site.start(site.field(ghash, "state"), JavaKind.Long), site.start(site.field(ghash, "subkeyHtbl"), JavaKind.Long),
                site.start(site.field(gctr, "counter"), JavaKind.Byte));
    }

    /** Adds the forward key that the decrypting routines take last. */
    private static void finishAes(CallSite site, Choice choice, ValueNode aes, ValueNode result, ValueNode... arguments) {
        ValueNode[] all = Arrays.copyOf(arguments, choice.routine().parameterTypes().length);
        if (all.length > arguments.length) {
            all[arguments.length] = site.forwardKey(aes);
        }
        site.finish(choice, result, all);
    }

    private void registerPieces() {
        for (Method method : Pieces.class.getDeclaredMethods()) {
            switch (method.getName()) {
                case "checksumPiece" -> register(method, this::checksumPiece);
                case "ghashPiece" -> register(method, this::ghashPiece);
                case "poly1305Piece" -> register(method, this::poly1305Piece);
                case "ecbPiece" -> register(method, this::ecbPiece);
                case "poll" -> register(method, site -> site.add(new SafepointNode()));
                case "isLong" -> register(method, CallSite::returnAsUnlikely);
                default -> { }
            }
        }
    }

    private void checksumPiece(CallSite site) {
        Choice choice = choices.get(site.constantArgument(0, Routine.class));
        ValueNode offset = site.argument(4);
        ValueNode data = site.argument(2).isNullConstant()
                ? site.add(AddNode.create(site.argument(3), SignExtendNode.create(offset, Long.SIZE, NodeView.DEFAULT), NodeView.DEFAULT))
                : site.bytes(site.argument(2), offset);
        site.finishWith(choice, kernel -> kernel, site.argument(1), data, site.argument(5));
    }

    private void ghashPiece(CallSite site) {
        site.finish(choices.get(Routine.GHASH), null, site.start(site.argument(3), JavaKind.Long), site.start(site.argument(4), JavaKind.Long),
                site.bytes(site.argument(0), site.argument(1)), site.argument(2));
    }

    private void poly1305Piece(CallSite site) {
        site.finish(choices.get(Routine.POLY1305), null, site.bytes(site.argument(1), site.argument(2)), site.argument(3),
                site.start(site.argument(4), JavaKind.Long), site.start(site.argument(5), JavaKind.Long));
    }

    private void ecbPiece(CallSite site) {
        Choice choice = choices.get(site.constantArgument(0, Routine.class));
        ValueNode aes = site.knownAes(site.argument(1));
        finishAes(site, choice, aes, null, site.bytes(site.argument(2), site.argument(3)), site.bytes(site.argument(5), site.argument(6)),
                site.key(aes), site.argument(4));
    }

    void registerPiece(String name, Consumer<CallSite> body) {
        register(Pieces.method(name), body);
    }

    /** By name, since the agent takes the loading of a class for a use of it. */
    void register(JdkMethod method, boolean isStatic, Consumer<CallSite> body) {
        register(new InvocationPlugins.Registration(plugins, method.holder()), method.name(), method.parameterTypes(), isStatic, body);
    }

    private void register(Method method, Consumer<CallSite> body) {
        register(new InvocationPlugins.Registration(plugins, method.getDeclaringClass()), method.getName(), method.getParameterTypes(),
                Modifier.isStatic(method.getModifiers()), body);
    }

    private void register(InvocationPlugins.Registration holder, String name, Class<?>[] types, boolean isStatic, Consumer<CallSite> body) {
        List<Type> parameters = new ArrayList<>(List.of(types));
        if (!isStatic) {
            parameters.addFirst(InvocationPlugin.Receiver.class);
        }
        // Required, because Graal drops the others wherever HotSpot has its own intrinsic off, as it has nearly all of these.
        holder.setAllowOverwrite(true).register(
                new InvocationPlugin.RequiredInlineOnlyInvocationPlugin(name, parameters.toArray(Type[]::new)) {
                    @Override
                    public boolean execute(GraphBuilderContext builder, ResolvedJavaMethod callee, Receiver receiver, ValueNode[] arguments) {
                        if (!ArraySite.isPossible(builder)) {
                            return false;
                        }
                        // HotSpot may compile a loop of Pieces by itself, once deoptimizations have made it hot.
                        if (types.length > 0 && types[0] == Routine.class && !arguments[0].isConstant()) {
                            return false;
                        }
                        ValueNode[] checked = arguments.clone();
                        if (receiver != null) {
                            checked[0] = receiver.get(true);
                        }
                        try (CallSite site = new CallSite(builder, host, callee, checked)) {
                            body.accept(site);
                        }
                        return true;
                    }
                });
    }
}
