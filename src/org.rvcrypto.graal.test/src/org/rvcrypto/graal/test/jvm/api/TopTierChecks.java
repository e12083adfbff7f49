// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Random;
import org.rvcrypto.graal.test.jvm.Vm;

/**
 * The same checks with Graal as the top tier, where a kernel is reached from whichever of its callers Graal has compiled. Code that meets a
 * class for the first time is thrown away, and that call goes to the Java code, so each check warms its roots up first.
 */
public class TopTierChecks extends ApiChecks {
    static final String CALLER_OF_IS_EQUAL = "com.sun.crypto.provider.AESCrypt";
    private static final int MOST_DEOPTIMIZATIONS = 6;

    @Override
    public void arbitraryUpdates() throws Exception {
        arrays();
        super.arbitraryUpdates();
    }

    /** Graal replaces isEqual in its callers, of which this guest lets it compile one. */
    @Override
    public void aeadCiphersInAnyOrderOfCalls() throws Exception {
        checkSessions();
        Vm.compile(Class.forName(CALLER_OF_IS_EQUAL).getDeclaredMethod("init", boolean.class, String.class, byte[].class), 4);
        for (String intrinsic : FOR_SHORT_MESSAGES) {
            for (Method root : Roots.of(intrinsic)) {
                Vm.compile(root, 4);
            }
        }
        super.aeadCiphersInAnyOrderOfCalls();
    }

    @Override
    public void poly1305OverAllOnes() throws Exception {
        AllOnesTag.check();
        compile(ApiUse.POLY1305);
        super.poly1305OverAllOnes();
    }

    @Override
    public void otherCiphersGoToTheJavaCode() throws Exception {
        for (Message message : Workloads.otherCiphers()) {
            for (Layout layout : Layout.values()) {
                new Call(message, layout, new Random(0)).run();
            }
        }
        for (Message message : Workloads.otherCiphers()) {
            compile(message.operation());
        }
        super.otherCiphersGoToTheJavaCode();
    }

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

    private static void compile(ApiUse operation) throws ReflectiveOperationException, InterruptedException {
        for (Method root : Roots.of(operation)) {
            Vm.compile(root, 4);
        }
    }
}
