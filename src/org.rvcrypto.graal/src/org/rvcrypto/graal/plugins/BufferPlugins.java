// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.List;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.AndNode;
import jdk.graal.compiler.nodes.calc.IntegerEqualsNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.calc.NotNode;
import jdk.graal.compiler.nodes.calc.SignExtendNode;
import jdk.graal.compiler.nodes.calc.SubNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;

/** The plugins of GCM and Poly1305 for buffers without an array, which the JDK cuts into 512 bytes and 16. */
public final class BufferPlugins {
    /** GCM's method for buffers is virtual, which keeps invocation plugins off it. No class overrides it, so this makes its calls direct. */
    public static final NodePlugin BIND_GCM_CALLS = new NodePlugin() {
        @Override
        public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
            boolean binds = method.getName().equals("implGCMCrypt") && builder.getInvokeKind().isIndirect()
                    && method.getDeclaringClass().toClassName().equals(ENGINE);
            if (binds) {
                builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Special, method, arguments, false);
            }
            return binds;
        }
    };

    /** The place of the method for buffers in the catalogue's entries. */
    static final int FOR_BUFFERS = 1;
    /** The JDK's method takes multiples of this, and leaves the rest to its caller. */
    private static final int GCM_UNIT = 512;
    private static final String DIRECT = "java.nio.MappedByteBuffer";
    private static final String ELEMENT = "sun.security.util.math.intpoly.IntegerPolynomial$Element";
    private static final String ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEngine";

    private BufferPlugins() {
    }

    static void registerPieces(KernelPlugins plugins) {
        Choice gcm = plugins.choice(Routine.GCM);
        plugins.registerPiece("gcmDirectPiece", site -> gcmPiece(site, gcm, false));
        plugins.registerPiece("gcmCopiedPiece", site -> gcmPiece(site, gcm, true));
    }

    /** (mac, buffer, length). A buffer with an array that is not read-only reaches the kernel through the JDK's method. */
    static void poly1305(CallSite site) {
        ValueNode mac = site.argument(0);
        site.fallBackIf(site.field(site.argument(1), "isReadOnly"), Condition.LT, hasArray(site, site.argument(1)));
        site.inPieces("poly1305Copied", mac, site.argument(1), site.argument(2), limbs(site, mac, "a"), limbs(site, mac, "r"));
    }

    /**
     * (engine, source, target). Each position and limit is read once, so that no other thread can move the kernel out of a buffer. A mapped
     * file stays with the JDK, whose copying survives the file's truncation.
     */
    static void gcm(CallSite site) {
        ValueNode engine = site.argument(0);
        ValueNode source = site.argument(1);
        ValueNode target = site.argument(2);
        ValueNode from = site.field(source, "position");
        ValueNode to = site.field(target, "position");
        ValueNode length = site.add(AndNode.create(minus(site, site.field(source, "limit"), from), site.constant(-GCM_UNIT), NodeView.DEFAULT));
        site.fallBackIf(length, Condition.LE, site.constant(0));
        site.fallBackIf(minus(site, site.field(target, "limit"), to), Condition.LT, length);
        site.fallBackIf(site.field(target, "isReadOnly"), Condition.NE, site.constant(0));
        for (ValueNode buffer : List.of(source, target)) {
            site.fallBackIf(site.field(buffer, "hb"), Condition.NE, nothing(site));
            site.fallBackIf(site.field(site.known(buffer, DIRECT), "fd"), Condition.NE, nothing(site));
        }
        site.aesOrFallBack(site.field(engine, "gctr"));
        ValueNode lead = minus(site, address(site, source, from), address(site, target, to));
        // Output that starts inside the input gets here only from views whose overlap the JDK cannot see.
        site.fallBackIf(site.add(NotNode.create(lead)), Condition.BT,
                site.add(SignExtendNode.create(minus(site, length, site.constant(1)), Long.SIZE, NodeView.DEFAULT)));
        site.inPieces("gcmDirect", engine, encrypts(site, engine), source, from, target, to, length, lead);
    }

    /** (engine, source or its copy, from, target, to, length). Only decryption copies. */
    private static void gcmPiece(CallSite site, Choice choice, boolean copied) {
        ValueNode engine = site.known(site.argument(0), ENGINE);
        ValueNode gctr = site.field(engine, "gctr");
        ValueNode ghash = site.field(engine, "ghash");
        ValueNode out = address(site, site.argument(3), site.argument(4));
        ValueNode in = copied ? site.start(site.argument(1), JavaKind.Byte) : address(site, site.argument(1), site.argument(2));
        ValueNode ciphertext = copied ? in
                : site.select(IntegerEqualsNode.create(encrypts(site, engine), site.constant(0), NodeView.DEFAULT), in, out);
        site.finish(choice, null, in, site.argument(5), ciphertext, out, site.key(site.known(site.field(gctr, "embeddedCipher"), CallSite.AES)),
                site.start(site.field(ghash, "state"), JavaKind.Long), site.start(site.field(ghash, "subkeyHtbl"), JavaKind.Long),
                site.start(site.field(gctr, "counter"), JavaKind.Byte));
    }

    private static ValueNode encrypts(CallSite site, ValueNode engine) {
        return site.field(site.field(engine, "this$0"), "encryption");
    }

    private static ValueNode limbs(CallSite site, ValueNode mac, String number) {
        return site.field(site.known(site.field(mac, number), ELEMENT), "limbs");
    }

    private static ValueNode hasArray(CallSite site, ValueNode buffer) {
        return site.select(IsNullNode.create(site.field(buffer, "hb")), site.constant(0), site.constant(1));
    }

    private static ValueNode address(CallSite site, ValueNode buffer, ValueNode index) {
        return site.add(AddNode.create(site.field(buffer, "address"), SignExtendNode.create(index, Long.SIZE, NodeView.DEFAULT), NodeView.DEFAULT));
    }

    private static ValueNode minus(CallSite site, ValueNode left, ValueNode right) {
        return site.add(SubNode.create(left, right, NodeView.DEFAULT));
    }

    private static ValueNode nothing(CallSite site) {
        return site.add(ConstantNode.defaultForKind(JavaKind.Object));
    }
}
