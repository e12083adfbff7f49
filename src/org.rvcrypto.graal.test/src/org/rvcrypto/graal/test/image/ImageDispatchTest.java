// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.Test;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.aes.Gcm;
import org.rvcrypto.graal.family.aes.GcmMessages;
import org.rvcrypto.graal.family.ghash.Ghash;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.image.program.EachIntrinsic;
import org.rvcrypto.graal.test.image.program.Surroundings;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.jvm.safety.ShrunkFile;
import org.rvcrypto.graal.test.support.TestTools;

/** One executable picks its kernels as it starts. The proof is QEMU's list of the code that it translated, which is the code that ran. */
public class ImageDispatchTest {
    /** An instruction of each extension that the kernels use: Zba, Zbb, Zbc, Zkne, V, Zvkb, Zvbc, Zvkg and Zvkned. */
    private static final List<String> TELLTALES = List.of("sh2add", "rev8", "clmul", "aes64esm", "vrgather.vv", "vrev8.v", "vclmul.vv", "vghsh.vv",
            "vaesem.vs");

    private static final CpuTarget VCRYPTO = CpuTarget.of(Extension.onBaseline(List.of(Extension.ZBA, Extension.ZBB, Extension.ZBS, Extension.ZBC,
            Extension.V, Extension.ZVBB, Extension.ZVBC, Extension.ZVKG, Extension.ZVKNED, Extension.ZVKNHB, Extension.FAST_MISALIGNED)));

    private static String answers;

    @BeforeClass
    public static void askTheHost() throws Exception {
        answers = ImageProgramsTest.onTheHost(EachIntrinsic.class);
    }

    @Test
    public void eachProfileRunsItsOwnInstructions() throws Exception {
        assertEquals(Set.of(), telltales(Images.on("gc")));
        assertEquals(Set.of("sh2add", "rev8"), telltales(Images.on("u74")));
        assertTrue(telltales(Images.on("scalar")).containsAll(Set.of("clmul", "aes64esm")));
        assertTrue(telltales(Images.on("v")).containsAll(Set.of("clmul", "vrgather.vv")));
        assertTrue(telltales(Images.on("rva23")).containsAll(Set.of("vrgather.vv", "vrev8.v")));
        assertTrue(telltales(Images.on("vcrypto")).containsAll(Set.of("vclmul.vv", "vghsh.vv", "vaesem.vs")));
    }

    @Test
    public void withoutKeepsAnExtensionFromRunning() throws Exception {
        assertEquals(Set.of("sh2add", "rev8"), telltales(Images.on("vcrypto").with("-Drvcrypto.without=v,zbc")));
    }

    @Test
    public void aVectorUnitThatCannotBeTrustedIsLeftAlone() throws Exception {
        for (String core : List.of("0", "0x8000000009140d00")) {
            // Only QEMU's generic CPU takes another vendor's numbers.
            String log = TestTools.run(TestTools.qemu(), "-L", Images.bareSystem(), "-cpu", "rv64,v=true,vext_spec=v1.0,mvendorid=0x5b7,marchid="
                    + core,
                    Images.testImage(), "-Drvcrypto.log=true", EachIntrinsic.class.getName());
            assertEquals(log, !core.equals("0"), log.contains("counterMode_AESCrypt uses v-"));
        }
        assertEquals(Set.of("sh2add", "rev8", "clmul"), telltales(Images.on("v").environment("QEMU_UNAME", "6.8.2")));
    }

    /** GraalVM's images have no InternalError for it. */
    @Test
    public void aShrunkFileEndsAKernelAsItEndsJavaCode() throws Exception {
        Guest.Result inJava = Images.on("u74").run(ShrunkFile.class, "get");
        for (String name : List.of("CRC32", "AES/GCM/NoPadding")) {
            Guest.Result inKernel = Images.on("u74").run(ShrunkFile.class, name);
            assertEquals(inKernel.toString(), inJava.status(), inKernel.status());
            assertTrue(inKernel.toString(), Stream.of(inJava, inKernel).allMatch(result -> result.err().contains("Segfault detected, aborting")));
        }
    }

    @Test
    public void theLogNamesEachKernelThatIsNotDisabled() throws Exception {
        List<String> all = Catalogue.INTRINSICS.stream().map(Routine::publicName).toList();
        Guest guest = Images.on("vcrypto").with("-Drvcrypto.log=true");
        assertEquals(all, logged(guest));
        assertEquals(all.subList(1, all.size()), logged(guest.with("-Drvcrypto.disable=" + all.getFirst())));
    }

    @Test
    public void theJavaCodeServesWhenAllAreDisabled() throws Exception {
        Guest.Result result = Images.on("vcrypto").with("-Drvcrypto.disable=all", "-Drvcrypto.count=true").run(EachIntrinsic.class);
        assertEquals(new Guest.Result(0, answers, ""), result);
    }

    @Test
    public void misalignedChangesTheChoice() throws Exception {
        Guest guest = Images.on("gc").with("-Drvcrypto.log=true");
        assertNotEquals(run(guest).messages(), run(guest.with("-Drvcrypto.misaligned=fast")).messages());
    }

    @Test
    public void aWrongPropertyGetsOneLine() throws Exception {
        List<String> messages = Images.on("gc").with("-Drvcrypto.with=avx").run(EachIntrinsic.class).messages();
        assertTrue(messages.toString(), messages.size() == 1 && messages.getFirst().contains("rvcrypto.with names 'avx'"));
    }

    @Test
    public void aKernelThatFailsItsSelfTestGivesWayToTheNext() throws Exception {
        Guest guest = Images.in(withBrokenKernels(1), Guest.on("vcrypto"));
        List<String> messages = run(guest.with("-Drvcrypto.count=true")).messages();
        for (Routine intrinsic : Catalogue.INTRINSICS) {
            List<Kernel> kernels = usable(intrinsic);
            List<String> own = messages.stream().filter(line -> line.startsWith("rvcrypto: " + intrinsic.publicName() + " ")).toList();
            if (intrinsic == Gcm.CRYPT || intrinsic == GcmMessages.WHOLE) {
                // Its fused kernel is not even tried once its parts have failed.
                String passes = usable(BlockModes.CTR).get(1) + "+" + usable(Ghash.BLOCKS).get(1);
                assertTrue(own.toString(), own.size() == 1 && own.getFirst().endsWith(" times on " + passes));
                continue;
            }
            // One that calls others is named after them, and each of those has given way to its second.
            Function<Kernel, String> name = kernel -> kernel.calledParts() == 0 ? kernel.name() : kernel.parts().stream()
                    .map(part -> usable((Routine) part.routine()).get(1).name())
                    .collect(Collectors.joining("+", kernel.needs().isEmpty() ? "" : kernel + ":", ""));
            String next = kernels.size() == 1 ? "the JDK's own code" : name.apply(kernels.get(1));
            assertEquals(messages.toString(), kernels.size() == 1 ? 1 : 2, own.size());
            assertTrue(own.toString(), own.getFirst().contains("failed its self-test on " + name.apply(kernels.getFirst()) + "; " + next
                    + " serves"));
            assertTrue(own.toString(), own.size() == 1 || own.getLast().endsWith(" times on " + next));
        }
        assertEquals("a program that calls no intrinsic tests none", "", guest.run(Surroundings.class).assertSuccess().err());
    }

    @Test
    public void theJavaCodeServesWhenEveryKernelFails() throws Exception {
        List<String> messages = run(Images.in(withBrokenKernels(Integer.MAX_VALUE), Guest.on("vcrypto")).with("-Drvcrypto.count=true")).messages();
        assertEquals("a line for each but those that have no parts left: " + messages,
                Catalogue.INTRINSICS.stream().filter(intrinsic -> intrinsic.kernels().getLast().parts().isEmpty()).count(), messages.size());
        assertTrue(messages.toString(), messages.stream().allMatch(line -> line.contains("; the JDK's own code serves")));
    }

    /** A copy of the test image in which the best kernels of each intrinsic, this many, return at once. */
    private static Path withBrokenKernels(int count) throws Exception {
        byte[] image = Files.readAllBytes(Images.testImage());
        String searchable = new String(image, StandardCharsets.ISO_8859_1);
        byte[] idle = new Kernel("idle", Timing.CONSTANT, _ -> { }).assemble().bytes();
        for (Routine intrinsic : Catalogue.INTRINSICS) {
            for (Kernel kernel : usable(intrinsic).stream().limit(count).toList()) {
                String code = new String(kernel.assemble().bytes(), StandardCharsets.ISO_8859_1);
                int at = searchable.indexOf(code);
                assertTrue(intrinsic.publicName() + "/" + kernel + " is not in the image as it assembles alone", at >= 0);
                for (; at >= 0; at = searchable.indexOf(code, at + 1)) {
                    System.arraycopy(idle, 0, image, at, idle.length);
                }
            }
        }
        Path copy = Files.write(Images.testImage().resolveSibling("broken-" + count), image);
        assertTrue(copy.toFile().setExecutable(true));
        return copy;
    }

    private static List<Kernel> usable(Routine intrinsic) {
        return intrinsic.kernels().stream().filter(kernel -> kernel.runsOn(VCRYPTO)).toList();
    }

    private static List<String> logged(Guest guest) throws Exception {
        return run(guest).messages().stream().map(line -> line.split(" ")).filter(words -> words[2].equals("uses")).map(words -> words[1]).toList();
    }

    private static Set<String> telltales(Guest guest) throws Exception {
        Path log = TestTools.scratch("qemu").resolve("log");
        Guest.Result result = run(guest.with("-Drvcrypto.count=true").environment("QEMU_LOG", "in_asm")
                .environment("QEMU_LOG_FILENAME", log.toString()));
        assertEquals("one count for each intrinsic: " + result, Catalogue.INTRINSICS.size(), result.messages().size());
        try (Stream<String> lines = Files.lines(log)) {
            return lines.filter(line -> line.startsWith("0x")).map(line -> line.split(" +")[2]).filter(TELLTALES::contains)
                    .collect(Collectors.toCollection(TreeSet::new));
        } finally {
            Files.delete(log);
        }
    }

    private static Guest.Result run(Guest guest) throws Exception {
        Guest.Result result = guest.run(EachIntrinsic.class).assertSuccess();
        assertEquals(answers, result.out());
        return result;
    }
}
