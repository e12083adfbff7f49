// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.runtime.pieces.CopyPieces;

/** A root has none of Graal's snippets, so {@code System.arraycopy} would be a JNI call of 600 instructions. Roots copy parts of a block. */
final class ShortCopy {
    private ShortCopy() {
    }

    /** Returns whether the call copies bytes, and has been replaced. */
    static boolean replace(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
        MetaAccessProvider types = builder.getMetaAccess();
        if (!method.getName().equals("arraycopy") || !method.getDeclaringClass().equals(types.lookupJavaType(System.class))) {
            return false;
        }
        ResolvedJavaType own = types.lookupJavaType(CopyPieces.class);
        ResolvedJavaType bytes = types.lookupJavaType(byte[].class);
        if (builder.getMethod().getDeclaringClass().equals(own) || !bytes.equals(StampTool.typeOrNull(arguments[0]))
                || !bytes.equals(StampTool.typeOrNull(arguments[2]))) {
            return false;
        }
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static, own.findMethod("copy", method.getSignature()), arguments, false);
        return true;
    }
}
