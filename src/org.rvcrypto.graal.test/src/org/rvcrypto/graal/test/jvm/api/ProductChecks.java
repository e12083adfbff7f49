// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

/** As {@link HashAndNumberChecks}, for the intrinsics that {@code --jit crypto} leaves to HotSpot. */
public class ProductChecks {
    public void products() throws Exception {
        new ApiChecks().inOneCall(Workloads.products(), Layout.ARRAYS);
    }
}
