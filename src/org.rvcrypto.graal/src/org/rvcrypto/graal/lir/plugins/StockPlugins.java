// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.plugins;

import java.util.List;
import java.util.Set;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.graph.iterators.NodeIterable;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.options.OptionValues;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Our own invocation plugins, in front of those of Graal's that this back end and this CPU can serve. */
public final class StockPlugins extends InvocationPlugins {
    /** Their plugins call HotSpot's crypto and checksum stubs, or want LIR ops for big numbers and hashes. */
    private static final List<String> CLASSES_WITHOUT = List.of("Lcom/sun/crypto/provider/", "Lsun/security/", "Ljava/util/zip/",
            "Ljava/math/BigInteger;", "Ljava/util/Base64$");
    private static final Set<String> NEED_ZBB = Set.of("bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "reverseBytes");

    private final InvocationPlugins stock;
    private final CpuTarget cpu;

    public StockPlugins(InvocationPlugins stock, CpuTarget cpu) {
        this.stock = stock;
        this.cpu = cpu;
    }

    @Override
    public InvocationPlugin lookupInvocation(ResolvedJavaMethod method, boolean allowDecorators, boolean allowDisable, OptionValues options) {
        InvocationPlugin own = super.lookupInvocation(method, allowDecorators, allowDisable, options);
        if (own != null) {
            return own;
        }
        InvocationPlugin plugin = stock.lookupInvocation(method, allowDecorators, allowDisable, options);
        return plugin != null && canServe(method.getDeclaringClass().getName(), method.getName()) ? plugin : null;
    }

    /** Where the answer is no, the method's Java code is compiled. */
    private boolean canServe(String holder, String name) {
        return switch (holder) {
            case "Ljava/lang/Long;", "Ljava/lang/Integer;", "Ljava/lang/Short;", "Ljava/lang/Character;" ->
                !name.equals("reverse") && (cpu.has(Extension.ZBB) || !NEED_ZBB.contains(name));
            // The Java code of an unaligned access takes it apart by the address.
            case "Ljdk/internal/misc/Unsafe;" -> !name.startsWith("writeback") && (cpu.has(Extension.FAST_MISALIGNED) || !name.endsWith("Unaligned"));
            // One byte by a table, with no stub.
            case "Ljava/util/zip/CRC32;" -> name.equals("update");
            default -> CLASSES_WITHOUT.stream().noneMatch(holder::startsWith);
        };
    }

    @Override
    public void checkNewNodes(GraphBuilderContext builder, InvocationPlugin plugin, NodeIterable<Node> nodes) {
        stock.checkNewNodes(builder, plugin, nodes);
    }
}
