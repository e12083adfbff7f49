// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.List;
import java.util.Set;
import jdk.graal.compiler.bytecode.BytecodeStream;
import jdk.graal.compiler.bytecode.Bytecodes;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InlineInvokePlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.phases.common.inlining.info.InlineInfo;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;
import org.rvcrypto.graal.runtime.pieces.Base64Pieces;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;
import org.rvcrypto.graal.runtime.pieces.KeyPieces;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** What a parser needs beside the {@link KernelPlugins}. */
public final class ParserRules {
    /** The classes of the loops, which an image must initialise as it is built. */
    public static final List<Class<?>> LOOPS = List.of(Pieces.class, BufferPieces.class, Base64Pieces.class, KeyPieces.class);

    private ParserRules() {
    }

    /** @param keepsJavaCode as for {@link EarlyReturn} */
    public static void register(GraphBuilderConfiguration.Plugins all, Set<Routine> routines, KernelHost host, boolean keepsJavaCode) {
        if (routines.contains(Routine.P256_MULTIPLY)) {
            all.prependNodePlugin(new P256Plugin(new EarlyReturn(Routine.P256_MULTIPLY, host, keepsJavaCode)));
        }
        if (routines.contains(Routine.AES_KEY_SCHEDULE)) {
            all.prependNodePlugin(new KeySchedulePlugin(new EarlyReturn(Routine.AES_KEY_SCHEDULE, host, keepsJavaCode)));
        }
        all.prependInlineInvokePlugin(new InlineInvokePlugin() {
            /** The plugins of the pieces need their loops inlined as they are parsed. */
            @Override
            public InlineInfo shouldInlineInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
                String holder = method.getDeclaringClass().toClassName();
                boolean isLoop = LOOPS.stream().anyMatch(each -> each.getName().equals(holder)) && !method.getName().endsWith("Piece");
                if (!isLoop) {
                    return null;
                }
                resolveReferences(method);
                return InlineInfo.createStandardInlineInfo(method);
            }
        });
        JdkMethod gcm = ReplacedMethods.onBuffers(Routine.GCM);
        all.prependNodePlugin(new NodePlugin() {
            /** Only a direct call gets a plugin. No class overrides this method, and none can outside its package. */
            @Override
            public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
                boolean isGcm = method.getName().equals(gcm.name()) && builder.getInvokeKind().isIndirect()
                        && method.getDeclaringClass().toClassName().equals(gcm.holder()) && routines.contains(Routine.GCM)
                        && host.vouchesFor(builder, Routine.GCM);
                if (isGcm) {
                    builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Special, method, arguments, false);
                }
                return isGcm;
            }
        });
    }

    /** No interpreter has run the loop, and the top tier would end it at the first class that is not yet resolved. */
    private static void resolveReferences(ResolvedJavaMethod method) {
        for (BytecodeStream code = new BytecodeStream(method.getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            if (code.currentBC() >= Bytecodes.GETSTATIC && code.currentBC() <= Bytecodes.INVOKEINTERFACE || code.currentBC() == Bytecodes.NEW) {
                method.getConstantPool().loadReferencedType(code.readCPI(), code.currentBC());
            }
        }
    }
}
