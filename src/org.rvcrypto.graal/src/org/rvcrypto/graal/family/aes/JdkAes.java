// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import java.util.stream.Stream;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.plugins.PluginSite;

/** What the plugins know of the JDK's cipher object. */
final class JdkAes {
    static final String PROVIDER = "com.sun.crypto.provider.";
    static final String CLASS = PROVIDER + "AESCrypt";
    static final String LEAK = "the JDK's Java AES indexes tables with secrets";

    private JdkAes() {
    }

    /** A routine that reads or writes the cipher's schedules. */
    static Routine routine(String contract, String holder) {
        return Routine.intrinsic(contract, PROVIDER + holder).relyingOn("AESCrypt.init");
    }

    /** The cipher inside a mode object, if it is AES. Any other goes to the JDK's code. */
    static ValueNode orFallBack(PluginSite site, ValueNode mode) {
        return site.exactlyOrFallBack(site.field(mode, "embeddedCipher"), CLASS);
    }

    /** The cipher of a mode object that has passed {@link #orFallBack}. */
    static ValueNode known(PluginSite site, ValueNode mode) {
        return site.known(site.field(mode, "embeddedCipher"), CLASS);
    }

    /** The schedule that the cipher was initialised for. */
    static ValueNode key(PluginSite site, ValueNode aes) {
        return site.start(site.field(aes, "K"), JavaKind.Int);
    }

    /** Adds the forward key, which the decrypting routines take last. */
    static ValueNode[] arguments(PluginSite site, ValueNode aes, boolean decrypts, ValueNode... first) {
        return !decrypts ? first : Stream.concat(Stream.of(first),
                Stream.of(site.start(site.element(site.field(aes, "sessionK"), 0, JavaKind.Object), JavaKind.Int))).toArray(ValueNode[]::new);
    }
}
