// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools.doctor;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jdk.graal.compiler.util.json.JsonPrettyWriter;
import jdk.graal.compiler.util.json.JsonWriter;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.isa.Extension;

/** A diagnosis for programs. docs/kernels.md lists the fields. */
public final class DoctorJson {
    private DoctorJson() {
    }

    public static String of(Diagnosis diagnosis) {
        Diagnosis.Jvm jvm = diagnosis.jvm();
        CpuFindings cpu = diagnosis.cpu();
        Map<String, Object> document = object(
                "jdk", object("version", jvm.version(), "home", jvm.home()),
                "cpu", object("linux", cpu.linux(), "hwprobe", cpu.hasHwprobe(), "extensions", names(cpu.usable()),
                        "reported", names(cpu.report().reported()), "vlen", cpu.vlen().isPresent() ? cpu.vlen().getAsInt() : null,
                        "latencyPromises", cpu.latencyPromises()),
                "repair", object("state", jvm.repair().name().toLowerCase(Locale.ROOT).replace('_', '-'), "reason", jvm.refusal()),
                "intrinsics", diagnosis.verdicts().stream().map(verdict -> intrinsic(verdict, cpu)).toList(),
                "selfTest", object("obstacle", diagnosis.selfTests().obstacle(), "routines", diagnosis.selfTests().outcomes().stream()
                        .map(each -> object("name", each.routine().name(), "passed", name(each.passed()), "failed", each.failed()))
                        .toList()),
                "operations", diagnosis.leaks().entrySet().stream()
                        .map(each -> object("name", each.getKey(), "notConstantTime", each.getValue())).toList(),
                "caveats", Diagnosis.CAVEATS);
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonPrettyWriter(text)) {
            json.print(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private static Map<String, Object> intrinsic(Diagnosis.Verdict verdict, CpuFindings cpu) {
        Map<String, Object> lacking = object();
        verdict.lacking().forEach(extension -> lacking.put(extension.toString(), cpu.whyNot(extension)));
        return object("name", verdict.intrinsic().publicName(), "kernel", name(verdict.kernel()), "reason", verdict.reason(),
                "lacking", lacking, "keepsHotSpotsStub", verdict.intrinsic().keepsHotSpotsStub());
    }

    private static String name(Choice kernel) {
        return kernel == null ? null : kernel.name();
    }

    private static List<String> names(Set<Extension> extensions) {
        return extensions.stream().map(Extension::toString).toList();
    }

    /** Unlike Map.of, it keeps the order and takes null. */
    private static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }
}
