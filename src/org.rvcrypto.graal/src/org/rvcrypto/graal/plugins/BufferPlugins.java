// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;

/** The plugin of Poly1305 for direct and read-only buffers, which the JDK keeps in Java. */
final class BufferPlugins {
    private static final String ELEMENT = "sun.security.util.math.intpoly.IntegerPolynomial$Element";

    private BufferPlugins() {
    }

    /** (mac, buffer, length). A buffer with an array that is not read-only reaches the kernel through the JDK's method. */
    static void poly1305(CallSite site) {
        ValueNode mac = site.argument(0);
        site.fallBackIf(site.field(site.argument(1), "isReadOnly"), Condition.LT, hasArray(site, site.argument(1)));
        site.inPieces("poly1305Copied", mac, site.argument(1), site.argument(2), limbs(site, mac, "a"), limbs(site, mac, "r"));
    }

    private static ValueNode limbs(CallSite site, ValueNode mac, String number) {
        return site.field(site.known(site.field(mac, number), ELEMENT), "limbs");
    }

    private static ValueNode hasArray(CallSite site, ValueNode buffer) {
        return site.select(IsNullNode.create(site.field(buffer, "hb")), site.constant(0), site.constant(1));
    }
}
