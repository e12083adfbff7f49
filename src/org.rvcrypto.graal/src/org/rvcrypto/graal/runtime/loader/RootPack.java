// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pack of one layout's roots. Its index is read at once, and a root when it is installed. */
public final class RootPack {
    /**
     * One compilation of a root. Sets of routines are bits.
     *
     * @param needs the routines that must all have kernels
     * @param optional those that it serves only if they have one
     */
    public record Version(long needs, long optional, PackReader content) {
    }

    /**
     * @param owners the routines that it is a root of
     * @param delaySeconds how long its algorithm must have been in use. It is 0 unless calls reach kernels without this root too.
     * @param versions first the one that reaches most kernels
     */
    public record Root(String method, long owners, int delaySeconds, List<Version> versions) {
    }

    private final long premises;
    private final Map<String, Long> triggers = new HashMap<>();
    private final List<Pin> pins = new ArrayList<>();
    private final List<Root> roots = new ArrayList<>();

    public RootPack(PackReader pack) {
        premises = pack.i8();
        for (int i = pack.u2(); i > 0; i--) {
            triggers.put(pack.string(), pack.i8());
        }
        for (int i = pack.u2(); i > 0; i--) {
            long[] fingerprints = new long[pack.u1()];
            for (int j = 0; j < fingerprints.length; j++) {
                fingerprints[j] = pack.i8();
            }
            pins.add(new Pin(pack.string(), fingerprints, pack.i8()));
        }
        for (int i = pack.u2(); i > 0; i--) {
            Root root = new Root(pack.string(), pack.i8(), pack.u1(), new ArrayList<>());
            for (int j = pack.u1(); j > 0; j--) {
                root.versions.add(new Version(pack.i8(), pack.i8(), pack.section()));
            }
            roots.add(root);
        }
    }

    /** As {@link Layout#premises} gave them where the roots were compiled. */
    long premises() {
        return premises;
    }

    /** The routines that the class with this binary name brings into use. */
    long triggeredBy(String className) {
        return triggers.getOrDefault(className, 0L);
    }

    /** Those of the plugins, and one for each method that the roots were compiled from. */
    List<Pin> pins() {
        return pins;
    }

    public List<Root> roots() {
        return roots;
    }
}
