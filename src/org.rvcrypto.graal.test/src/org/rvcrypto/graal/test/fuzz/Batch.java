// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import static org.junit.Assert.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import jdk.graal.compiler.api.directives.GraalDirectives;

/** The generated classes of consecutive seeds, in a folder. The host writes them, and the guest finds them through its properties. */
record Batch(Path folder, long firstSeed, int count) {
    static final String PLANTED = "CaseWithFault";

    private static final String PROPERTY = "rvcrypto.test.fuzz.batch";

    static Batch ofThisGuest() {
        String[] parts = System.getProperty(PROPERTY).split(",", 3);
        return new Batch(Path.of(parts[2]), Long.parseLong(parts[0]), Integer.parseInt(parts[1]));
    }

    String[] guestOptions() {
        List<String> options = new ArrayList<>();
        for (String name : List.of("code", "hotspot", "meta", "runtime")) {
            options.add("--add-exports=jdk.internal.vm.ci/jdk.vm.ci." + name + "=ALL-UNNAMED");
        }
        options.addAll(List.of("-D" + PROPERTY + "=" + firstSeed + "," + count + "," + folder,
                "--add-exports=jdk.graal.compiler/" + GraalDirectives.class.getPackageName() + "=ALL-UNNAMED",
                "-Djdk.graal.CompilationFailureAction=Print", "-Djdk.graal.RemoveNeverExecutedCode=false",
                // HotSpot compiles none of the generated code, and gives nothing else to Graal.
                "-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,Case*::*", "-XX:CompileCommand=dontinline,Case*::*",
                "-XX:TieredStopAtLevel=1",
                // Method handles would be spun for every signature.
                "-Djdk.reflect.useNativeAccessorOnly=true"));
        return options.toArray(String[]::new);
    }

    long[] seeds() {
        return LongStream.range(firstSeed, firstSeed + count).toArray();
    }

    Path source(String className) {
        return folder.resolve(className + ".java");
    }

    void generate() throws IOException, URISyntaxException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", folder.toString(), "-cp",
                origin(Heap.class) + File.pathSeparator + origin(GraalDirectives.class)));
        arguments.add(Files.writeString(source(PLANTED), Generator.plantedFault(PLANTED)).toString());
        for (long seed : seeds()) {
            arguments.add(Files.writeString(source(Generator.className(seed)), Generator.source(seed)).toString());
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertEquals(messages.toString(), 0, status);
    }

    Class<?> load(String className) throws IOException, ClassNotFoundException {
        try (URLClassLoader loader = new URLClassLoader(new URL[]{folder.toUri().toURL()})) {
            return Class.forName(className, true, loader);
        }
    }

    private static Path origin(Class<?> member) throws URISyntaxException {
        return Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
