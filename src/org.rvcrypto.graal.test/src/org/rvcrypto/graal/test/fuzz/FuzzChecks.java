// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.test.jvm.CheckMain;

/** The guest's half of {@link FuzzTest}. */
public class FuzzChecks {
    private static final int SOURCES_SHOWN = 3;

    private final Batch batch = Batch.ofThisGuest();

    public void plantedFaultIsCaught() throws Exception {
        Comparison comparison = new Comparison(batch.load(Batch.PLANTED), 0);
        String message = assertThrows(AssertionError.class, comparison::compare).getMessage();
        assertTrue(message, message.matches("a difference in the result: .* for the inputs \\[-\\d+]"));
    }

    public void randomMethodsAgreeWithTheInterpreter() throws Exception {
        List<String> failures = new ArrayList<>();
        int compilations = 0;
        int compiledAnswers = 0;
        for (long seed : batch.seeds()) {
            Path source = batch.source(Generator.className(seed));
            // If the JVM crashes, this names the culprit.
            System.out.println(source);
            try {
                Comparison.Counts counts = new Comparison(batch.load(Generator.className(seed)), seed).compare();
                compilations += counts.compilations();
                compiledAnswers += counts.compiledAnswers();
            } catch (AssertionError e) {
                System.out.println(e.getMessage());
                failures.add("seed " + seed + ": " + e.getMessage() + "\n" + (failures.size() < SOURCES_SHOWN ? Files.readString(source) : source));
            }
        }
        int answers = batch.count() * Comparison.INPUTS;
        CheckMain.note(batch.count() + " methods from seed " + batch.firstSeed() + ": " + failures.size() + " failed, " + compilations
                + " compilations, " + compiledAnswers + " of " + answers + " answers from compiled code");
        assertTrue(String.join("\n", failures), failures.isEmpty());
        assertTrue("deoptimizations left too many answers to the interpreter", compiledAnswers >= answers * 0.8);
    }
}
