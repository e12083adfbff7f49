// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

/** The same checks with Graal as the top tier, and those of the intrinsics that {@code --jit crypto} leaves to HotSpot. */
public class TopTierHashAndNumberChecks extends HashAndNumberChecks {
    public void products() throws Exception {
        api().inOneCall(Workloads.products(), Layout.ARRAYS);
    }

    @Override
    ApiChecks api() {
        return new TopTierChecks();
    }
}
