// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.zip.CRC32C;

/** An agent like a profiler's: it rewrites a class that has kernels, which throws their code away. */
public final class OtherAgent implements ClassFileTransformer {
    static final String REPORT = "the other agent has transformed java/util/zip/CRC32C\n";

    private OtherAgent() {
    }

    public static void premain(String options, Instrumentation instrumentation) throws Exception {
        instrumentation.addTransformer(new OtherAgent(), true);
        instrumentation.retransformClasses(CRC32C.class);
    }

    @Override
    public byte[] transform(Module module, ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (redefined != CRC32C.class) {
            return null;
        }
        System.out.print(REPORT);
        return bytes.clone();
    }
}
