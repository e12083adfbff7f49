// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.Test;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runners.model.InitializationError;

/** A guest cannot fail unnoticed. */
public class RunnerTest {
    private static final Guest STOCK = Guest.on("gc").jit("off").withoutC2();

    @Test
    public void eachCheckHasItsOwnVerdict() throws Exception {
        Map<String, String> failures = failures(STOCK.with("-Dstatus=0"));
        assertEquals(Set.of("bFailure", "cHalt", "dHang"), failures.keySet());
        assertTrue(failures.get("bFailure"), failures.get("bFailure").contains("planted expected:<1> but was:<2>"));
        assertTrue(failures.get("dHang"), failures.get("dHang").matches("(?s)the guest gave no result.*last words.*"));
    }

    @Test
    public void aCrashFailsEvenTheChecksBeforeIt() throws Exception {
        assertEquals(Set.of("aPass", "cHalt"), failures(STOCK.with("-Dstatus=134").only("aPass|cHalt")).keySet());
    }

    @Test
    public void aGuestThatHangsIsKilled() throws Exception {
        assertTrue(failures(STOCK.only("dHang").limit(Duration.ofSeconds(2))).get("dHang").contains("killed after"));
    }

    private static Map<String, String> failures(Guest guest) throws InitializationError {
        return new JUnitCore().run(GuestRunner.of(RunnerChecks.class, guest)).getFailures().stream()
                .collect(Collectors.toMap(failure -> failure.getDescription().getMethodName().split("\\[")[0], Failure::getMessage));
    }
}
