// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.descriptor;

import java.util.List;

/**
 * What one folder under {@code family} gives to the catalogue.
 *
 * @param home a class in that folder, beside its pins.txt
 * @param headlines the lines of {@code doctor}'s verdict
 */
public record Family(Class<?> home, List<Routine> routines, List<Use> uses, List<Headline> headlines) {
    /** The routine does the bulk of the work that the title names. */
    public record Headline(String title, Routine bulk) {
    }
}
