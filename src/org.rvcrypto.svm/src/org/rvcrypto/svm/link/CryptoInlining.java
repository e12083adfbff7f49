// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import com.oracle.graal.pointsto.meta.AnalysisMethod;
import com.oracle.svm.core.graal.meta.RuntimeConfiguration;
import com.oracle.svm.hosted.FeatureHandler;
import com.oracle.svm.hosted.code.CompilationGraph;
import com.oracle.svm.hosted.code.CompileQueue;
import com.oracle.svm.hosted.meta.HostedMethod;
import com.oracle.svm.hosted.meta.HostedUniverse;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.graal.compiler.debug.DebugContext;

/**
 * The builder inlines only the smallest methods, and the JDK's way to a kernel is made of many a little larger. So a second round inlines those
 * too, but only into one another. The application's own code stays as it was.
 */
final class CryptoInlining extends CompileQueue {
    /** In nodes, with those of the callees that it inlines. */
    private static final int LARGEST = 500;
    private static final Pattern ON_THE_WAY = Pattern.compile(String.join("|", "com\\.sun\\.crypto\\.provider\\..*", "javax\\.crypto\\..*",
            "java\\.security\\.MessageDigest.*", "sun\\.security\\.provider\\.DigestBase", "sun\\.security\\.util\\.ArrayUtil",
            "sun\\.security\\.util\\.math\\.intpoly\\.IntegerPolynomial(1305|\\$.*)?",
            "sun\\.security\\.ssl\\.(\\w*Record|SSLCipher|Authenticator|SSLEngineImpl|SSLTransport|TransportContext|Plaintext|Ciphertext)(\\$.*)?",
            "java\\.nio\\.(Heap|Direct|Mapped)?(Byte)?Buffer", "java\\.util\\.concurrent\\.locks\\.(ReentrantLock.*|AbstractQueuedSynchronizer)",
            "java\\.util\\.Objects", "jdk\\.internal\\.util\\.Preconditions", "jdk\\.internal\\.misc\\.(Unsafe|ScopedMemoryAccess)"));

    private final Map<HostedMethod, Integer> sizes = new HashMap<>();
    private final Set<AnalysisMethod> onTheWay = new HashSet<>();
    private final Set<AnalysisMethod> chosen = new HashSet<>();

    CryptoInlining(DebugContext debug, FeatureHandler features, HostedUniverse universe, RuntimeConfiguration configuration, boolean deoptimizeAll) {
        super(debug, features, universe, configuration, deoptimizeAll, List.of());
    }

    @Override
    protected void inlineTrivialMethods(DebugContext debug) throws InterruptedException {
        super.inlineTrivialMethods(debug);
        List<HostedMethod> methods = universe.getMethods().stream().filter(method -> method.compilationInfo.getCompilationGraph() != null
                && ON_THE_WAY.matcher(method.getDeclaringClass().toJavaName()).matches()).toList();
        methods.forEach(method -> onTheWay.add(method.wrapped));
        for (HostedMethod method : methods) {
            if (!method.compilationInfo.isTrivialMethod() && inlinedSize(method) > 0) {
                chosen.add(method.wrapped);
                method.compilationInfo.setTrivialMethod();
            }
        }
        universe.hostVM().registerNeverInlineTrivialHandler((caller, callee) -> chosen.contains(callee) && !onTheWay.contains(caller));
        super.inlineTrivialMethods(debug);
    }

    /** Zero for a method that stays a call. One that is being measured counts as too large, so that no recursion is inlined. */
    private int inlinedSize(HostedMethod method) {
        if (!onTheWay.contains(method.wrapped) || !method.canBeInlined()) {
            return 0;
        } else if (sizes.putIfAbsent(method, LARGEST) == null) {
            CompilationGraph graph = method.compilationInfo.getCompilationGraph();
            int size = graph.getNodeCount();
            for (CompilationGraph.InvokeInfo call : graph.getInvokeInfos()) {
                size += call.getInvokeKind().isDirect() ? inlinedSize(call.getTargetMethod()) : 0;
            }
            sizes.put(method, size <= LARGEST ? size : 0);
        }
        return sizes.get(method);
    }
}
