// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.test.support.Profile;
import org.rvcrypto.graal.test.support.TestTools;

/** A seeded sample of java.base compiles without a failure. -Drvcrypto.test.seed picks another. */
@RunWith(Parameterized.class)
public class JavaBaseTest {
    private final String profile;

    public JavaBaseTest(String profile) {
        this.profile = profile;
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<String> profiles() {
        return List.of("gc", "vcrypto");
    }

    @Test
    public void everyMethodOfTheSampleCompiles() throws Exception {
        HostCompiler compiler = new HostCompiler(Profile.extensionsOf(profile));
        List<Executable> sample = sample(TestTools.all() ? 3000 : 100, new Random(Long.getLong("rvcrypto.test.seed", 1) + profile.hashCode()));
        List<String> failures = new ArrayList<>();
        long bytes = 0;
        for (Executable method : sample) {
            try {
                bytes += compiler.compile(method).getTargetCodeSize();
            } catch (RuntimeException | Error e) {
                StringWriter trace = new StringWriter();
                e.printStackTrace(new PrintWriter(trace));
                failures.add(method + ": " + trace.toString().lines().limit(5).collect(Collectors.joining("\n")));
            }
        }
        System.out.println(sample.size() + " methods for " + profile + ": " + bytes + " bytes of code");
        assertTrue(failures.size() + " failed:\n" + failures.stream().limit(12).collect(Collectors.joining("\n")), failures.isEmpty());
    }

    /** Up to four methods a class. A class that this system cannot initialise is passed over. */
    private static List<Executable> sample(int size, Random random) throws IOException, ClassNotFoundException {
        Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        List<String> names;
        try (Stream<Path> files = Files.walk(module)) {
            names = new ArrayList<>(files.map(file -> module.relativize(file).toString()).filter(name -> name.matches(".*/.*\\.class"))
                    .map(name -> name.replaceAll("\\.class$", "").replace('/', '.')).sorted().toList());
        }
        Collections.shuffle(names, random);
        List<Executable> sample = new ArrayList<>();
        for (Iterator<String> next = names.iterator(); sample.size() < size;) {
            Class<?> type;
            try {
                type = Class.forName(next.next(), true, null);
            } catch (Error e) {
                continue;
            }
            Stream<Executable> declared = Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()));
            List<Executable> members = new ArrayList<>(declared.filter(member -> (member.getModifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) == 0)
                    .sorted(Comparator.comparing(Executable::toString)).toList());
            Collections.shuffle(members, random);
            members.stream().limit(Math.min(4, size - sample.size())).forEach(sample::add);
        }
        return sample;
    }
}
