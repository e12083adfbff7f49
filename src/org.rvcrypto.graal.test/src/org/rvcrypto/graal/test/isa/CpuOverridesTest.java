// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.isa;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The reading of rvcrypto.with, rvcrypto.without and rvcrypto.misaligned. */
public class CpuOverridesTest {
    @Test
    public void absentAndEmptyPropertiesChangeNothing() {
        assertEquals(CpuOverrides.NONE, read(Map.of()));
        assertEquals(CpuOverrides.NONE, read(Map.of("with", "", "without", " , ", "misaligned", " ")));
    }

    @Test
    public void everyExtensionBeyondTheBaselineHasAName() {
        for (Extension each : EnumSet.complementOf(EnumSet.of(M, A, F, D, C, FAST_MISALIGNED))) {
            assertEquals(new CpuOverrides(Set.of(each), Set.of()), read(Map.of("with", each.toString())));
            assertEquals(new CpuOverrides(Set.of(), Set.of(each)), read(Map.of("without", each.toString())));
        }
    }

    @Test
    public void caseSpacesAndRepeatsDoNotMatter() {
        assertEquals(Set.of(ZBA, ZICOND, FAST_MISALIGNED), read(Map.of("with", " Zba ,,ZICOND,zba,", "misaligned", " Fast")).with());
    }

    @Test
    public void suitesStandForTheirParts() {
        assertEquals(Set.of(ZBKB, ZBKC, ZBKX, ZKND, ZKNE, ZKNH), read(Map.of("with", "zkn")).with());
        assertEquals(Set.of(ZVKB, ZVKNED, ZVKNHA, ZVKNHB), read(Map.of("without", "zvkn")).without());
    }

    @Test
    public void aBadNameGetsOneLineThatListsTheGoodOnes() {
        for (String property : List.of("with", "without")) {
            for (String name : List.of("zbq", "c", "fast-misaligned", "zba zbb", "zba;zbb")) {
                String message = refusal(property, "zbs, " + name);
                assertTrue(message, message.matches("rvcrypto\\." + property + " names '" + name + "'; it takes v, zba, .*zvkned.*"));
            }
        }
        assertEquals("rvcrypto.misaligned is 'true'; it takes slow or fast", refusal("misaligned", "true"));
    }

    /** The keys lack their prefix. */
    static CpuOverrides read(Map<String, String> properties) {
        return CpuOverrides.read(name -> name.startsWith("rvcrypto.") ? properties.get(name.substring("rvcrypto.".length())) : null);
    }

    private static String refusal(String property, String value) {
        return assertThrows(IllegalArgumentException.class, () -> read(Map.of(property, value))).getMessage();
    }
}
