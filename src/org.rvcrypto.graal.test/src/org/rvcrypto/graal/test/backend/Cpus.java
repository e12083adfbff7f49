// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.rvcrypto.graal.runtime.isa.Extension.*;

import java.util.List;
import java.util.Set;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The extensions of some of the launcher's profiles, for compiling on the host. */
public final class Cpus {
    private Cpus() {
    }

    public static Set<Extension> named(String profile) {
        return Extension.onBaseline(switch (profile) {
            case "gc" -> List.of();
            case "u74" -> List.of(ZBA, ZBB);
            case "rva23" -> List.of(ZBA, ZBB, ZBS, ZICOND, V, ZVBB, FAST_MISALIGNED);
            case "vcrypto" -> List.of(ZBA, ZBB, ZBS, ZBC, V, ZVBB, ZVBC, ZVKG, ZVKNED, ZVKNHB, FAST_MISALIGNED);
            default -> throw new IllegalArgumentException(profile);
        });
    }
}
