// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

/** The same checks with Graal as the top tier. */
public class TopTierPrimitiveChecks extends PrimitiveChecks {
    @Override
    ApiChecks api() {
        return new TopTierChecks();
    }
}
