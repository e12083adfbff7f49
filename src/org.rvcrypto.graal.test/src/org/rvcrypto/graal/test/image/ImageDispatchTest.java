// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.Test;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.test.image.program.EachIntrinsic;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** One executable picks its kernels as it starts. The proof is QEMU's list of the code that it translated, which is the code that ran. */
public class ImageDispatchTest {
    /** An instruction of each extension that the kernels use: Zba, Zbb, Zbc, Zkne, V, Zvkb, Zvbc, Zvkg and Zvkned. */
    private static final List<String> TELLTALES = List.of("sh2add", "rev8", "clmul", "aes64esm", "vrgather.vv", "vrev8.v", "vclmul.vv", "vghsh.vv",
            "vaesem.vs");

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
    public void theLogNamesEachKernelThatIsNotDisabled() throws Exception {
        List<String> all = Stream.of(Routine.values()).map(Routine::hotSpotName).toList();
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

    private static List<String> logged(Guest guest) throws Exception {
        return run(guest).messages().stream().map(line -> line.split(" ")).filter(words -> words[2].equals("uses")).map(words -> words[1]).toList();
    }

    private static Set<String> telltales(Guest guest) throws Exception {
        Path log = TestTools.scratch("qemu").resolve("log");
        Guest.Result result = run(guest.with("-Drvcrypto.count=true").environment("QEMU_LOG", "in_asm")
                .environment("QEMU_LOG_FILENAME", log.toString()));
        assertEquals("one count for each intrinsic: " + result, Routine.values().length, result.messages().size());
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
