// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** {@link Counted} with what only a JVM can tell, which a native image must not pull in. */
public final class CountedOnHotSpot {
    private CountedOnHotSpot() {
    }

    public static void main(String[] arguments) throws Exception {
        Counted.serve(new HotSpotCommands(), ((ThreadMXBean) ManagementFactory.getThreadMXBean())::getCurrentThreadAllocatedBytes);
    }
}
