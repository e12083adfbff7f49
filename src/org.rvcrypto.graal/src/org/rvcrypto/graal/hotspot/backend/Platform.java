// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.List;
import java.util.Set;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.isa.Extension;

/**
 * What the back end compiles for.
 *
 * @param deoptimizationCount the address of HotSpot's count of finished deoptimizations, or 0, which rules out on-stack replacement
 * @param installs false in a JVM that cannot take our code, where every compilation gives up
 */
public record Platform(Set<Extension> extensions, List<Choice> kernels, long deoptimizationCount, boolean installs) {
}
