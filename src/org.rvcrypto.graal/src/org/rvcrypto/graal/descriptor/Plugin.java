// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.descriptor;

import java.util.List;
import java.util.function.Consumer;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.plugins.GlueSite;
import org.rvcrypto.graal.plugins.InvocationSite;
import org.rvcrypto.graal.plugins.OwnRootSite;
import org.rvcrypto.graal.runtime.JdkMethod;

/** One of the ways in which a routine gets into Graal's graphs. */
public sealed interface Plugin {
    /** A plugin that does the work of one of the JDK's methods. */
    sealed interface Replacing extends Plugin {
        JdkMethod method();
    }

    /**
     * At each direct call of the method.
     *
     * @param needs the routines that must all have kernels. None if several routines share the method, and the body chooses among them.
     */
    record AtCalls(JdkMethod method, Declaration declaration, List<Contract> needs, Consumer<InvocationSite> body) implements Replacing {
    }

    /**
     * Inside the method, before it first reads a field or an element, or else before its first call.
     *
     * @param refusesOften whether a root must compile the method's own code too, since more than bad arguments go there
     */
    record Inside(JdkMethod method, Declaration declaration, boolean refusesOften, Consumer<OwnRootSite> body) implements Replacing {
    }

    /** Before a root's first bytecode. The root compiles the method's own code too. Other compilations need another plugin for the method. */
    record AtEntry(JdkMethod method, Declaration declaration, Consumer<OwnRootSite> body) implements Plugin {
    }

    /** Before the method does anything but compute, for a kernel that does a whole operation. */
    record Whole(JdkMethod method, Declaration declaration, boolean refusesOften, Class<?> glue, Consumer<GlueSite> body) implements Replacing {
    }

    /** At the calls that the method itself makes. The body is asked at each, and returns whether it has taken it. */
    record AmidCalls(JdkMethod method, Declaration declaration, Class<?> pieces, CallHook body) implements Replacing {
    }

    /**
     * At each call of a piece.
     *
     * @param selector the first argument with which the piece is this routine's, or null for any
     */
    record AtPiece(Class<?> pieces, String name, Enum<?> selector, Consumer<InvocationSite> body) implements Plugin {
    }

    interface CallHook {
        /** @param resume takes the site once its kernel is called */
        boolean handle(GraphBuilderContext builder, ResolvedJavaMethod callee, OwnRootSite site, Runnable resume);
    }
}
