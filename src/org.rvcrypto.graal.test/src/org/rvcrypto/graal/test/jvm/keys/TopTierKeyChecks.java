// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import java.lang.reflect.Method;
import org.rvcrypto.graal.test.jvm.Vm;
import org.rvcrypto.graal.test.jvm.api.Roots;

/** The same with Graal as the top tier. Code that meets a class for the first time is thrown away, so a call may need some attempts. */
public class TopTierKeyChecks extends KeyChecks {
    private static final int MOST_DEOPTIMIZATIONS = 8;

    @Override
    boolean run(KeyCall call, String expected) throws Exception {
        for (int attempt = 0; !super.run(call, expected); attempt++) {
            if (!mustRun(call, expected) || attempt == MOST_DEOPTIMIZATIONS) {
                return false;
            }
            for (Method root : Roots.of(call.intrinsic())) {
                Vm.compile(root, 4);
            }
        }
        return true;
    }
}
