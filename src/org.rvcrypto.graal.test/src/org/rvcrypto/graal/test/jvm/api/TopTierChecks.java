// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.lang.reflect.Method;
import java.util.List;
import org.rvcrypto.graal.test.jvm.Vm;

/** The same checks with Graal as the top tier, where a kernel is reached from whichever of its callers Graal has compiled. */
public class TopTierChecks extends ApiChecks {
    private static final int MOST_DEOPTIMIZATIONS = 6;

    public TopTierChecks() throws ReflectiveOperationException, InterruptedException {
        for (Operation operation : Operation.ON_KERNELS) {
            compile(operation);
        }
    }

    /** Code that meets a class or an exception for the first time is thrown away, and that one call goes to the Java code. */
    @Override
    void inOneCall(List<Message> messages, Layout... layouts) throws Exception {
        for (Message message : messages) {
            for (int attempt = 0; true; attempt++) {
                compile(message.operation());
                try {
                    super.inOneCall(List.of(message), layouts);
                    break;
                } catch (AssertionError e) {
                    if (!e.getMessage().startsWith(NO_KERNEL) || attempt == MOST_DEOPTIMIZATIONS) {
                        throw e;
                    }
                }
            }
        }
    }

    private static void compile(Operation operation) throws ReflectiveOperationException, InterruptedException {
        for (Method root : Roots.of(operation)) {
            Vm.compile(root, 4);
        }
    }
}
