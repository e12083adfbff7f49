// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.loader;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.InvokeInstruction;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.runtime.agent.InitialiserHook;

/** The agent's change of a trigger, against the JDK's parser and verifier of class files. */
public class InitialiserHookTest {
    @Test
    public void everyTriggerEndsItsInitialiserWithTheCallAndIsOtherwiseTheSame() throws IOException {
        Set<Boolean> hadInitialiser = new HashSet<>();
        for (String trigger : Catalogue.INTRINSICS.stream().flatMap(each -> each.triggers().stream()).distinct().toList()) {
            byte[] original = Files.readAllBytes(Path.of(URI.create("jrt:/java.base/" + trigger.replace('.', '/') + ".class")));
            byte[] hooked = InitialiserHook.addTo(original);
            assertEquals(trigger, List.of(), ClassFile.of().verify(hooked));
            Map<String, List<String>> expected = code(original);
            hadInitialiser.add(expected.containsKey("<clinit>()V"));
            List<String> initialiser = expected.computeIfAbsent("<clinit>()V", _ -> new ArrayList<>(List.of("RETURN")));
            initialiser.addAll(initialiser.size() - 1, List.of("LDC_W", "org/rvcrypto/graal/runtime/agent/Agent.initialised"));
            assertEquals(trigger, expected, code(hooked));
        }
        assertEquals(Set.of(true, false), hadInitialiser);
    }

    private static Map<String, List<String>> code(byte[] file) {
        Map<String, List<String>> methods = new HashMap<>();
        for (MethodModel method : ClassFile.of().parse(file).methods()) {
            methods.put(method.methodName().stringValue() + method.methodType(), method.code().stream().flatMap(CodeModel::elementStream)
                    .filter(Instruction.class::isInstance).map(each -> each instanceof InvokeInstruction call
                            ? call.owner().asInternalName() + "." + call.name() : ((Instruction) each).opcode().name())
                    .collect(Collectors.toList()));
        }
        return methods;
    }
}
