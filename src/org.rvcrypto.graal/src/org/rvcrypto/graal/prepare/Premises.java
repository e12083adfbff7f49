// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.LinkedHashSet;
import java.util.Set;
import jdk.vm.ci.meta.ResolvedJavaField;

/**
 * What one compilation took from its own JVM without leaving a site for it. The loader checks each.
 *
 * @param fields those of instances, whose offsets are in the code
 * @param staticFields final ones, which are folded
 */
public record Premises(Set<ResolvedJavaField> fields, Set<ResolvedJavaField> staticFields) {
    Premises() {
        this(new LinkedHashSet<>(), new LinkedHashSet<>());
    }
}
