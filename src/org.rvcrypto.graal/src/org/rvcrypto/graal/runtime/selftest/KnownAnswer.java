// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

/** A routine's self-test: its cases, and the fingerprint that a right kernel leaves. KnownAnswersTest derives that without any kernel. */
public record KnownAnswer(Cases cases, long fingerprint) {
    public boolean isGivenBy(Subject subject) {
        return Trial.fingerprint(cases, subject) == fingerprint;
    }
}
