// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Splits what the build has made by where it runs. The arguments are the product's folder, the whole jar, and Graal's jars.
 *
 * <p>runtime.jar has every folder that is named runtime, and is on the application's boot class path. It has no manifest, which the application
 * would find before its own.
 * agent.jar is what -javaagent names, and rvcrypto.jar has the rest.
 */
public final class Jars {
    private static final String BASE = "org/rvcrypto/graal/";
    private static final List<String> IN_THE_AGENT = List.of("runtime/agent/Premain.class", "runtime/agent/BootCopy.class");

    private Jars() {
    }

    public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
        Path product = Path.of(arguments[0]);
        Map<String, byte[]> all = read(Path.of(arguments[1]));
        MessageDigest build = MessageDigest.getInstance("SHA-256");
        all.values().forEach(build::update);
        for (String library : Stream.of(arguments).skip(2).sorted().toList()) {
            build.update(Files.readAllBytes(Path.of(library)));
        }
        all.compute(BASE + "runtime/loader/Build.class", (_, bytes) -> withId(bytes, HexFormat.of().formatHex(build.digest(), 0, 16)));
        all.compute(BASE + "runtime/agent/Premain.class", (_, bytes) -> withCheapPremain(bytes));

        Predicate<String> isRuntime = name -> name.contains("/runtime/");
        write(product.resolve("rvcrypto.jar"), all, all.keySet().stream().filter(isRuntime.negate()).toList());
        write(product.resolve("runtime.jar"), all, all.keySet().stream().filter(isRuntime)
                .sorted(Comparator.comparing(name -> depth(all, name))).toList());
        all.put(JarFile.MANIFEST_NAME, "Premain-Class: org.rvcrypto.graal.runtime.agent.Premain\n".getBytes(StandardCharsets.UTF_8));
        write(product.resolve("agent.jar"), all, Stream.concat(Stream.of(JarFile.MANIFEST_NAME), IN_THE_AGENT.stream().map(BASE::concat)).toList());
    }

    /** How many of the product's own supertypes stand above the class. BootCopy defines them in that order. */
    private static int depth(Map<String, byte[]> all, String name) {
        if (!all.containsKey(name)) {
            return name.startsWith("jdk/vm/") ? 0 : -1;
        }
        ClassModel model = ClassFile.of().parse(all.get(name));
        return 1 + Stream.concat(model.superclass().stream(), model.interfaces().stream())
                .mapToInt(type -> depth(all, type.asInternalName() + ".class")).max().orElseThrow();
    }

    private static byte[] withId(byte[] build, String id) {
        return ClassFile.of().transformClass(ClassFile.of().parse(build), ClassTransform.transformingMethodBodies(
                (code, element) -> code.with(element instanceof ConstantInstruction
                        ? ConstantInstruction.ofLoad(Opcode.LDC, code.constantPool().stringEntry(id)) : element)));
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

    private static Map<String, byte[]> read(Path jar) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().filter(each -> !each.isDirectory()).toList()) {
                files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
        return files;
    }

    /** Uncompressed. It replaces any other in one step, since a running JVM may have that open. */
    private static void write(Path jar, Map<String, byte[]> files, List<String> names) throws IOException {
        Path partial = jar.resolveSibling(jar.getFileName() + ".partial");
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
            for (String name : names) {
                CRC32 checksum = new CRC32();
                checksum.update(files.get(name));
                ZipEntry entry = new ZipEntry(name);
                entry.setMethod(ZipEntry.STORED);
                entry.setSize(files.get(name).length);
                entry.setCrc(checksum.getValue());
                zip.putNextEntry(entry);
                zip.write(files.get(name));
            }
        }
        Files.move(partial, jar, StandardCopyOption.ATOMIC_MOVE);
    }
}
