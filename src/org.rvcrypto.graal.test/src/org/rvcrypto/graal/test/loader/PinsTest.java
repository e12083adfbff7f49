// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.graal.compiler.bytecode.BytecodeStream;
import jdk.graal.compiler.bytecode.Bytecodes;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import jdk.vm.ci.runtime.JVMCI;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.RecordedPins;
import org.rvcrypto.graal.descriptor.Family;
import org.rvcrypto.graal.descriptor.Plugin;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.loader.Fingerprint;
import org.rvcrypto.graal.runtime.loader.Instructions;
import org.rvcrypto.graal.runtime.loader.Pin;
import org.rvcrypto.graal.test.support.TestTools;

/** Each pins.txt follows from its family's descriptors and this JDK, and a fingerprint from the source of a member alone. */
public class PinsTest {
    private static final String HOW_TO_RECORD = "RVCRYPTO_RECORD=1 bin/rvcrypto test PinsTest";
    private static final MetaAccessProvider JVM = JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess();

    /** Compiled again and again below. */
    private static final String SOURCE = """
            public class Subject {
                %s
                private int rounds;
                int mix(int[] words) {
                    try {
                        return switch (words[0]) {
                            case 1, 2, 3 -> Integer.rotateLeft(words[1], 7) + rounds;
                            case 1000 -> "text".length();
                            default -> words[2] * 0x12345678;
                        };
                    } catch (IndexOutOfBoundsException e) {
                        return 0;
                    }
                }
            }
            """;

    private final Map<String, Set<Routine>> members = new TreeMap<>();

    @Test
    public void theFilesAreWhatTheDescriptorsRelyOn() throws Exception {
        for (Family family : Catalogue.FAMILIES.stream().filter(each -> each.routines().getFirst().isIntrinsic()).toList()) {
            members.clear();
            for (Routine routine : family.routines()) {
                // A root that hands many calls on is pinned as any root. What its plugin assumes beyond that, the descriptor names.
                boolean handsOn = routine.plugins().stream().anyMatch(plugin -> plugin instanceof Plugin.Whole whole && whole.refusesOften());
                routine.replaced().forEach(method -> follow(JVM.lookupJavaMethod(method.reflect()), routine, !handsOn));
                routine.reliedOn().forEach(name -> followNamed(name, routine));
                routine.roots().forEach(root -> follow(JVM.lookupJavaMethod(root.reflect()), routine, false));
            }
            Path file = Path.of("src/org.rvcrypto.graal/src", family.home().getPackageName().replace('.', '/'), RecordedPins.FILE);
            TestTools.assertRecorded(file, mergedWith(Files.readAllLines(TestTools.home().resolve(file)), family), HOW_TO_RECORD);
        }
    }

    /** The loader finds the return there in whichever update it meets. */
    @Test
    public void aMethodOfWhichARootKeepsNoCodeEndsInItsReturn() {
        for (Routine routine : Catalogue.INTRINSICS) {
            for (JdkMethod root : routine.roots().stream().filter(routine::keepsNoCodeOf).toList()) {
                ResolvedJavaMethod method = JVM.lookupJavaMethod(root.reflect());
                method.getDeclaringClass().link();
                int last = method.getCode()[method.getCodeSize() - 1] & 0xff;
                assertTrue(root.toString(), last >= Bytecodes.IRETURN && last <= Bytecodes.RETURN);
            }
        }
    }

    @Test
    public void anotherBuildOfTheSameSourceHasTheSameFingerprints() throws Exception {
        List<Long> plain = fingerprints(SOURCE.formatted(""), "-g:none");
        assertEquals(plain, fingerprints(SOURCE.formatted(""), "-g"));
        assertEquals(plain, fingerprints(SOURCE.formatted("static String other() { return \"moves the constants\".trim(); }"), "-g"));
    }

    @Test
    public void everyChangeOfMeaningShows() throws Exception {
        String source = SOURCE.formatted("");
        List<Long> plain = fingerprints(source, "-g");
        Map.of("rotateLeft", "rotateRight", "7)", "8)", "0x12345678", "0x12345679", "\"text\"", "\"test\"", "1000", "1001", "[2] *", "[2] +",
                "IndexOutOfBounds", "NullPointer", "rounds", "steps", "int mix", "synchronized int mix").forEach((before, after) ->
                        assertNotEquals(after, plain.getLast(), fingerprints(source.replace(before, after), "-g").getLast()));
        Map.of("private int", "private short", "rounds", "steps", "Subject {", "Subject extends Thread { ", "private int rounds;",
                "private int rounds; long more;").forEach((before, after) ->
                        assertNotEquals(after, plain.getFirst(), fingerprints(source.replace(before, after), "-g").getFirst()));
    }

    @Test
    public void instructionsHaveTheLengthsThatGraalGivesThem() throws Exception {
        Set<Integer> opcodes = new HashSet<>();
        for (Class<?> type : List.of(BigInteger.class, Pattern.class, GregorianCalendar.class, Arrays.class, PinsTest.class)) {
            for (ResolvedJavaMethod method : JVM.lookupJavaType(type).getDeclaredMethods(true)) {
                byte[] code = Objects.requireNonNullElse(method.getCode(), new byte[0]);
                for (BytecodeStream stream = new BytecodeStream(code); stream.currentBC() != Bytecodes.END; stream.next()) {
                    assertEquals(method + " at " + stream.currentBCI(), stream.nextBCI() - stream.currentBCI(),
                            Instructions.length(code, stream.currentBCI()));
                    opcodes.add(code[stream.currentBCI()] & 0xff);
                }
            }
        }
        assertTrue(opcodes.containsAll(List.of(Bytecodes.TABLESWITCH, Bytecodes.LOOKUPSWITCH, Bytecodes.WIDE, Bytecodes.INVOKEINTERFACE)));
        for (int opcode = 0; opcode <= Bytecodes.JSR_W; opcode++) {
            if (opcode != Bytecodes.TABLESWITCH && opcode != Bytecodes.LOOKUPSWITCH && opcode != Bytecodes.WIDE) {
                assertEquals(Bytecodes.nameOf(opcode), Bytecodes.lengthOf(opcode), Instructions.length(new byte[] {(byte) opcode}, 0));
            }
        }
    }

    /** Its increment is too large for a byte. */
    static int wide(int value) {
        int sum = value;
        sum += 1000;
        return sum;
    }

    /** What other updates of the JDK have recorded stays, and each of their members gets its fingerprint in this one too. */
    private List<String> mergedWith(List<String> recorded, Family family) {
        Map<String, Set<String>> fingerprints = new HashMap<>();
        recorded.stream().filter(line -> !line.startsWith("#")).map(line -> List.of(line.split(" "))).forEach(words -> {
            fingerprints.put(words.get(1), new TreeSet<>(List.of(words.getFirst().split(","))));
            family.routines().stream().filter(routine -> words.contains(routine.publicName()))
                    .forEach(members.computeIfAbsent(words.get(1), _ -> new HashSet<>())::add);
        });
        List<String> lines = new ArrayList<>(List.of("# Fingerprints, a class or a method of the JDK, and the routines that rely on it.",
                "# Read the plugins against whatever has changed, then add to this file with " + HOW_TO_RECORD));
        members.forEach((member, routines) -> {
            fingerprints.computeIfAbsent(member, _ -> new TreeSet<>()).add(HexFormat.of().toHexDigits(fingerprint(member)));
            lines.add(family.routines().stream().filter(routines::contains).map(Routine::publicName)
                    .collect(Collectors.joining(" ", String.join(",", fingerprints.get(member)) + " " + member + " ", "")));
        });
        return lines;
    }

    /** A class, or all the methods of one name. */
    private void followNamed(String name, Routine routine) {
        String last = name.substring(name.lastIndexOf('.') + 1);
        if (Character.isUpperCase(last.charAt(0))) {
            pinClass(JdkMethod.load(name), routine);
            return;
        }
        ResolvedJavaType holder = JVM.lookupJavaType(JdkMethod.load(name.substring(0, name.lastIndexOf('.'))));
        List<ResolvedJavaMethod> named = Stream.concat(Stream.of(holder.getDeclaredMethods(true)), Stream.of(holder.getDeclaredConstructors(true)))
                .filter(method -> method.getName().equals(last)).toList();
        assertTrue("this JDK has no " + name, !named.isEmpty());
        named.forEach(method -> follow(method, routine, true));
    }

    /** Pins a method, and its callees in its own nest or among the JDK's crypto. Those of a root count only if they are static: its checks. */
    private void follow(ResolvedJavaMethod method, Routine routine, boolean allCallees) {
        Class<?> holder = JdkMethod.load(method.getDeclaringClass().toClassName());
        String member = holder.getName() + "." + method.getName() + method.getSignature().toMethodDescriptor();
        if (method.isAbstract() || !members.computeIfAbsent(member, _ -> new LinkedHashSet<>()).add(routine)) {
            return;
        }
        pinClass(holder, routine);
        method.getDeclaringClass().link();
        for (BytecodeStream code = new BytecodeStream(Objects.requireNonNullElse(method.getCode(), new byte[0])); code.currentBC() != Bytecodes.END;
                code.next()) {
            if (code.currentBC() == Bytecodes.INVOKEDYNAMIC) {
                // EdDSA passes an exception's constructor along in that way.
                assertEquals("a fingerprint does not cover what " + member + " links", "apply",
                        method.getConstantPool().lookupBootstrapMethodInvocation(code.readCPI4(), code.currentBC()).getName());
                continue;
            }
            if (Bytecodes.isInvoke(code.currentBC()) && code.currentBC() != Bytecodes.INVOKEINTERFACE) {
                method.getConstantPool().loadReferencedType(code.readCPI(), code.currentBC());
                if (method.getConstantPool().lookupMethod(code.readCPI(), code.currentBC()) instanceof ResolvedJavaMethod callee
                        && (allCallees || callee.isStatic()) && belongsWith(callee, holder)) {
                    follow(callee, routine, allCallees);
                }
            }
        }
    }

    private static boolean belongsWith(ResolvedJavaMethod callee, Class<?> caller) {
        String holder = callee.getDeclaringClass().toClassName();
        return holder.startsWith("com.sun.crypto.") || holder.startsWith("sun.security.") || holder.startsWith(caller.getNestHost().getName());
    }

    private void pinClass(Class<?> type, Routine routine) {
        for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
            members.computeIfAbsent(each.getName(), _ -> new LinkedHashSet<>()).add(routine);
        }
    }

    private static long fingerprint(String member) {
        if (!member.contains("(")) {
            return Fingerprint.of(JdkMethod.load(member));
        }
        return Optional.ofNullable(JdkMethod.parse(member).find()).map(JVM::lookupJavaMethod).map(Fingerprint::of).orElse(Pin.ABSENT);
    }

    /** Those of the class and of its method mix. */
    private static List<Long> fingerprints(String source, String debugOption) {
        try {
            Path folder = TestTools.scratch("pins");
            assertEquals(0, ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, debugOption,
                    Files.writeString(folder.resolve("Subject.java"), source).toString()));
            try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
                Class<?> type = loader.loadClass("Subject");
                return List.of(Fingerprint.of(type), Fingerprint.of(JVM.lookupJavaMethod(type.getDeclaredMethod("mix", int[].class))));
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
