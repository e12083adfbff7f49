// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.io.IOException;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;

/** Copies the agent's few classes into a jar of their own, as the JVM reads the whole index of an agent's jar before every main method. */
public final class AgentJar {
    private static final String PACKAGE = "org/rvcrypto/graal/agent/";

    private AgentJar() {
    }

    /** The arguments are the product's jar and the new one, which replaces any other in one step. */
    public static void main(String[] arguments) throws IOException {
        Path partial = Path.of(arguments[1] + ".partial");
        try (JarFile whole = new JarFile(arguments[0]);
                JarOutputStream agent = new JarOutputStream(Files.newOutputStream(partial), whole.getManifest())) {
            for (JarEntry entry : whole.stream().filter(each -> each.getName().startsWith(PACKAGE) && !each.isDirectory()).toList()) {
                byte[] bytes = whole.getInputStream(entry).readAllBytes();
                agent.putNextEntry(new JarEntry(entry.getName()));
                agent.write(entry.getName().equals(PACKAGE + "Agent.class") ? withCheapPremain(bytes) : bytes);
            }
        }
        Files.move(partial, Path.of(arguments[1]), StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * The JVM calls premain by reflection, which would start the machinery of method handles: a quarter of a stock JVM's whole start-up.
     * For a method that is marked varargs and does not end in an array, reflection makes a plain call instead.
     */
    private static byte[] withCheapPremain(byte[] agent) {
        return ClassFile.of().transformClass(ClassFile.of().parse(agent), ClassTransform.transformingMethods(
                method -> method.methodName().equalsString("premain"),
                (builder, element) -> {
                    if (element instanceof AccessFlags flags) {
                        builder.withFlags(flags.flagsMask() | ClassFile.ACC_VARARGS);
                    } else {
                        builder.with(element);
                    }
                }));
    }
}
