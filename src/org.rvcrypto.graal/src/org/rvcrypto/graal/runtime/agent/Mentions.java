// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Looks for a few names among the constants of class files. This runs on every class that loads, mostly in the interpreter. */
public final class Mentions {
    private final String[] byLength = new String[256];

    /** Takes internal names, no two of one length. */
    public Mentions(Collection<String> names) {
        for (String name : names) {
            if (byLength[name.length()] != null) {
                throw new IllegalArgumentException(name + " is as long as another name");
            }
            byLength[name.length()] = name;
        }
    }

    /** Those that the file has, with slashes or, as for reflection, with dots. A damaged file is the JVM's to refuse. */
    public List<String> in(byte[] file) {
        ClassBytes bytes = new ClassBytes(file);
        List<String> found = new ArrayList<>();
        try {
            for (int at : bytes.constants()) {
                String name = byLength[file[at + 2] & 0xff];
                if (name != null && bytes.isText(at, name)) {
                    found.add(name);
                }
            }
            return found;
        } catch (IndexOutOfBoundsException e) {
            return List.of();
        }
    }
}
