// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm;

import com.oracle.svm.core.util.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** The back end reaches into the builder by reflection and substitution, so it suits one release of Graal and no other. */
final class GraalVersion {
    private static final String PINNED = "25.0.4";

    private GraalVersion() {
    }

    /** The jars' own word counts, since org.graalvm.version is whatever the command line says. */
    static void check() {
        for (String name : List.of("jdk.graal.compiler", "org.graalvm.nativeimage.builder", "org.graalvm.nativeimage.pointsto",
                "org.graalvm.nativeimage.objectfile")) {
            String version = versionOf(ModuleLayer.boot().findModule(name).orElseThrow());
            if (!PINNED.equals(version)) {
                throw UserError.abort("rvcrypto works with Graal %s only, and the builder's %s is %s.", PINNED, name,
                        version == null ? "of no known version" : "version " + version);
            }
        }
    }

    private static String versionOf(Module module) {
        try (InputStream manifest = module.getResourceAsStream(JarFile.MANIFEST_NAME)) {
            return manifest == null ? null : new Manifest(manifest).getMainAttributes().getValue("Implementation-Version");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
