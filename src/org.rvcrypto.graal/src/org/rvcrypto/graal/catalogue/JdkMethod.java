// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

/** A method of java.base, by the binary name of its class, its name and its descriptor. */
public record JdkMethod(String holder, String name, String descriptor) {
    /** The pattern that -XX:CompileCommand takes. */
    public String compileCommandPattern() {
        return holder.replace('.', '/') + "." + name + descriptor;
    }

    @Override
    public String toString() {
        return holder.substring(holder.lastIndexOf('.') + 1) + "." + name;
    }
}
