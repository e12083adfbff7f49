// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Assert;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.Aes;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.family.mac.SecretComparison;
import org.rvcrypto.graal.family.poly1305.Poly1305;
import org.rvcrypto.graal.test.support.TestTools;

/**
 * A way to start a riscv64 JVM through {@code bin/rvcrypto java}, with the test classes and JUnit on its class path, or else an image
 * that holds them. Each method that changes something returns a copy.
 */
public final class Guest {
    /** How a guest ended. A guest that outlives its time limit is killed, and its error stream says so. */
    public record Result(int status, String out, String err) {
        public Result assertSuccess() {
            assertEquals(toString(), 0, status);
            return this;
        }

        /** The product's own lines on standard error. */
        public List<String> messages() {
            return err.lines().filter(line -> line.startsWith("rvcrypto: ")).toList();
        }

        @Override
        public String toString() {
            return "status " + status + "\n--- out\n" + ending(out) + "--- err\n" + ending(err);
        }

        /** HotSpot warns of each test function that our WhiteBox does not declare. */
        private static String ending(String stream) {
            String text = stream.replaceAll("Warning: 'NoSuchMethodError' on register of .*\n", "");
            return text.substring(Math.max(0, text.length() - SHOWN_CHARACTERS));
        }
    }

    public static final Set<Routine> EAGER_BY_DEFAULT = Stream.concat(Stream.of(SecretComparison.EQUAL),
            routinesOf(ZipChecksums.FAMILY, Poly1305.FAMILY, Ghash.FAMILY, Aes.FAMILY).stream()).collect(Collectors.toSet());

    private static final int SHOWN_CHARACTERS = 8000;

    private String cpu;
    private String jit = "crypto";
    private Path image;
    private String name;
    private String checks = ".*";
    private Duration limit = Duration.ofMinutes(TestTools.all() ? 60 : 15);
    private final List<String> options = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();

    private Guest() {
    }

    /** Takes what {@code --cpu} takes. */
    public static Guest on(String cpu) {
        Guest guest = new Guest();
        guest.cpu = cpu;
        return guest;
    }

    public Guest jit(String mode) {
        return copy(guest -> guest.jit = mode);
    }

    /** Runs this executable, whose first argument is the main class. Of the JVM's options it gets the properties and the heap's sizes. */
    public Guest image(Path executable) {
        return copy(guest -> guest.image = executable);
    }

    /** Adds JVM options. */
    public Guest with(String... more) {
        return copy(guest -> guest.options.addAll(List.of(more)));
    }

    /** As {@link #eager(Set)}, for the checksums, AES and the authenticators. */
    public Guest eager() {
        return eager(EAGER_BY_DEFAULT);
    }

    /** Installs these kernels before main, and makes them count their calls. The others are off. */
    public Guest eager(Set<Routine> routines) {
        return with("-Drvcrypto.eager=true", "-Drvcrypto.count=true", disablingAllBut(routines));
    }

    public static Set<Routine> routinesOf(Family... families) {
        return Stream.of(families).flatMap(family -> family.routines().stream()).collect(Collectors.toSet());
    }

    public static String disablingAllBut(Set<Routine> kept) {
        return Catalogue.INTRINSICS.stream().filter(routine -> !kept.contains(routine)).map(Routine::publicName)
                .collect(Collectors.joining(",", "-Drvcrypto.disable=", ""));
    }

    /** Saves much CPU time under QEMU, where C2 is not the point. */
    public Guest withoutC2() {
        return with("-XX:TieredStopAtLevel=1");
    }

    public Guest environment(String variable, String value) {
        return copy(guest -> guest.environment.put(variable, value));
    }

    public Guest limit(Duration time) {
        return copy(guest -> guest.limit = time);
    }

    /** The name in test reports, which is otherwise the profile's. */
    public Guest named(String label) {
        return copy(guest -> guest.name = label);
    }

    /** Makes {@link GuestRunner} run only the checks whose whole name matches. */
    public Guest only(String regex) {
        return copy(guest -> guest.checks = regex);
    }

    boolean runs(String check) {
        return check.matches(checks);
    }

    public Result run(Class<?> main, Object... arguments) throws IOException, InterruptedException {
        return launch(command(main, arguments));
    }

    /** For a test that talks to the guest. The process is QEMU's, and the test must end it. */
    public Process start(Class<?> main) throws IOException {
        return launcher(TestTools.scratch("guest"), command(main)).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    private Object[] command(Class<?> main, Object... arguments) {
        List<Object> words = new ArrayList<>();
        if (image == null) {
            words.add("java");
            words.addAll(options);
            words.addAll(List.of("-cp", classPath(main)));
        } else {
            words.addAll(List.of("run", image));
            options.stream().filter(option -> option.startsWith("-D") || option.startsWith("-Xm")).forEach(words::add);
        }
        words.add(main.getName());
        words.addAll(List.of(arguments));
        return words.toArray();
    }

    /** Runs any command of the launcher, without this guest's JVM options, in a new folder that a crash may litter. */
    public Result launch(Object... words) throws IOException, InterruptedException {
        Path folder = TestTools.scratch("guest");
        Process process = launcher(folder, words).redirectOutput(folder.resolve("out").toFile()).redirectError(folder.resolve("err").toFile())
                .start();
        boolean inTime;
        try {
            process.getOutputStream().close();
            inTime = process.waitFor(limit);
        } finally {
            process.destroyForcibly();
        }
        return new Result(process.waitFor(), read(folder.resolve("out")), read(folder.resolve("err")) + (inTime ? "" : "killed after " + limit));
    }

    private ProcessBuilder launcher(Path folder, Object... words) {
        List<String> command = new ArrayList<>(List.of(TestTools.home().resolve("bin/rvcrypto").toString()));
        command.addAll(switch (words[0].toString()) {
            case "native-image" -> List.of();
            case "run" -> List.of("--cpu", cpu);
            default -> List.of("--cpu", cpu, "--jit", jit);
        });
        Stream.of(words).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().putAll(environment);
        return builder;
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    /** What a program among the tests needs. */
    public static String classPath(Class<?> main) {
        return Stream.of(main, Guest.class, Assert.class, org.hamcrest.Matcher.class)
                .map(member -> Path.of(URI.create(member.getProtectionDomain().getCodeSource().getLocation().toString())).toString())
                .distinct().collect(Collectors.joining(File.pathSeparator));
    }

    private Guest copy(Consumer<Guest> change) {
        Guest copy = on(cpu);
        copy.jit = jit;
        copy.image = image;
        copy.name = name;
        copy.checks = checks;
        copy.limit = limit;
        copy.options.addAll(options);
        copy.environment.putAll(environment);
        change.accept(copy);
        return copy;
    }

    @Override
    public String toString() {
        return name != null ? name : jit.equals("crypto") ? cpu : cpu + " " + jit;
    }
}
