// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.List;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.JdkMethod;

/** Prints, at build time, what the launcher needs from the catalogue: each root as its trigger, a space, and its CompileCommand pattern. */
public final class LaunchData {
    private LaunchData() {
    }

    public static void main(String[] arguments) {
        for (Intrinsic intrinsic : Catalogue.INTRINSICS) {
            for (JdkMethod root : intrinsic.keepsHotSpotsStub() ? List.<JdkMethod>of() : intrinsic.roots()) {
                System.out.println(intrinsic.trigger() + " " + root.compileCommandPattern());
            }
        }
    }
}
