// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.bad;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;
import org.rvcrypto.graal.test.jvm.Guest;

/** Bad input ends as on the stock JVM, down to the exception's message and the bytes written before it. */
public class BadInputTest {
    @Test
    public void everyCallEndsAsOnTheStockJvm() throws Exception {
        Guest guest = Guest.on("vcrypto").withoutC2().with("--add-opens=java.base/com.sun.crypto.provider=ALL-UNNAMED",
                "--add-opens=java.base/java.util.zip=ALL-UNNAMED");
        List<String> stock = guest.jit("off").run(BadCalls.class).assertSuccess().out().lines().toList();
        for (String exception : List.of("NullPointer", "ArrayIndexOutOfBounds", "ShortBuffer", "AEADBadTag", "IllegalState", "Provider")) {
            assertTrue("no call threw " + exception, stock.stream().anyMatch(line -> line.contains("." + exception + "Exception")));
        }

        Guest.Result result = guest.eager().with("-Drvcrypto.log=true").run(BadCalls.class).assertSuccess();
        List<String> ours = result.out().lines().toList();
        assertEquals(stock.size(), ours.size());
        assertEquals("", IntStream.range(0, stock.size()).filter(i -> !stock.get(i).equals(ours.get(i)))
                .mapToObj(i -> "\nstock: " + stock.get(i) + "\nours:  " + ours.get(i)).collect(Collectors.joining()));
        assertEquals(result.err(), Guest.EAGER_BY_DEFAULT.size(), result.messages().stream().filter(line -> line.contains(" ran ")).count());
        assertFalse("a bad range cost a root its place: " + result.err(), result.err().split(BadCalls.NULLS_FOLLOW)[0].contains("again"));
    }
}
