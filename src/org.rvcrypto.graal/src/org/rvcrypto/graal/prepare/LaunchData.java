// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.List;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;

/** Prints, at build time, what the launcher needs from the catalogue: the triggers, and the CompileCommand pattern of each root. */
public final class LaunchData {
    private LaunchData() {
    }

    public static void main(String[] arguments) {
        List<Routine> prepared = Catalogue.INTRINSICS.stream().filter(intrinsic -> !intrinsic.keepsHotSpotsStub()).toList();
        prepared.stream().flatMap(intrinsic -> intrinsic.triggers().stream()).distinct().forEach(name -> System.out.println("trigger " + name));
        prepared.stream().flatMap(intrinsic -> intrinsic.roots().stream()).distinct()
                .forEach(root -> System.out.println("root " + root.compileCommandPattern()));
    }
}
