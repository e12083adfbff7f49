// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.graal.compiler.util.json.JsonParser;
import org.graalvm.collections.EconomicMap;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.test.support.TestTools;

/** The doctor command in a real JVM. DiagnosisTest has its reasoning. */
public class DoctorTest {
    @Test
    public void jsonDescribesTheCpuAndFollowsThePropertiesWithoutStartingGraal() throws Exception {
        Path classes = TestTools.scratch("doctor").resolve("classes");
        Guest.Result result = Guest.on("vcrypto,vlen=512").environment("JAVA_TOOL_OPTIONS", "-Drvcrypto.without=zvkg -Drvcrypto.eager=true")
                .environment("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -Drvcrypto.disable=updateBytesCRC32C -Xlog:class+load:" + classes)
                .launch("doctor", "--json").assertSuccess();
        Object json = new JsonParser(result.out()).parse();
        assertEquals(512, at(json, "cpu", "vlen"));
        assertEquals("applied", at(json, "repair", "state"));
        assertTrue(((List<?>) at(json, "cpu", "reported")).contains("zvkg"));
        assertFalse(((List<?>) at(json, "cpu", "extensions")).contains("zvkg"));
        Map<Object, Object> intrinsics = ((List<?>) at(json, "intrinsics")).stream()
                .collect(Collectors.toMap(each -> at(each, "name"), each -> each));
        assertEquals(Catalogue.INTRINSICS.size(), intrinsics.size());
        assertEquals("zvkned", at(intrinsics.get("counterMode_AESCrypt"), "kernel"));
        assertEquals("turned off by rvcrypto.without", at(intrinsics.get("ghash_processBlocks"), "lacking", "zvkg"));
        assertEquals("turned off by rvcrypto.disable", at(intrinsics.get("updateBytesCRC32C"), "reason"));
        String loaded = Files.readString(classes);
        assertTrue(loaded.contains(".Doctor "));
        assertFalse(loaded.contains("HotSpotGraalRuntime "));
    }

    @Test
    public void textGivesTheReasonForARefusal() throws Exception {
        String text = Guest.on("gc").environment("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -Drvcrypto.repair=false").launch("doctor", "--verbose")
                .assertSuccess().out();
        assertTrue(text, text.matches("(?s)rvcrypto does not work here.*\nJDK +[^\n]* 25.*\nVLEN +none\n.*\n"
                + "HotSpot repair +not applied: [^\n]*rvcrypto.repair is false\n.*"));
        assertEquals(text, Catalogue.INTRINSICS.size(), text.lines().filter(line -> line.contains(" none: ")).count());
    }

    @Test
    public void theVerdictNamesAVectorUnitThatCannotBeTrusted() throws Exception {
        String text = Guest.on("v").environment("QEMU_UNAME", "6.8.2")
                .environment("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1").launch("doctor").assertSuccess().out();
        assertTrue(text, text.matches("(?s)rvcrypto works here: .*\nCPU: rv64gc zba .*\n  AES +plain.*What is off:\n  v [^\n]*Linux 6.8.0 .*"));
        assertTrue(text, text.lines().count() <= 24);
    }

    @Test
    public void aWrongPropertyGetsOneLine() throws Exception {
        Guest.Result result = Guest.on("gc").environment("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -Drvcrypto.with=avx").launch("doctor");
        assertEquals(result.toString(), List.of(1, "", 1), List.of(result.status(), result.out(), result.messages().size()));
        assertTrue(result.err(), result.messages().getFirst().contains("rvcrypto.with names 'avx'"));
    }

    @SuppressWarnings("unchecked")
    static Object at(Object json, String... path) {
        Object value = json;
        for (String key : path) {
            value = ((EconomicMap<String, Object>) value).get(key);
        }
        return value;
    }
}
