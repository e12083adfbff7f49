// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.TestTools;

/** The demo's jar as an image of its own, with the default settings. Each case is a build of minutes, so only the long run has any. */
@RunWith(Parameterized.class)
public class OwnImagesTest {
    private final String baseline;

    public OwnImagesTest(String baseline) {
        this.baseline = baseline;
    }

    @Parameters(name = "{0}")
    public static List<String> baselines() {
        return TestTools.all() ? List.of("rv64gc", "rv64gcv_zba_zbb", "rv64gcv_zicclsm") : List.of();
    }

    @Test
    public void theDemoRunsOnItsBaselineAndSaysSoBelowIt() throws Exception {
        Path demo = TestTools.scratch("own").resolve("moved/demo");
        Images.build(demo, "-march=" + baseline, "-jar", Images.demoJar());
        Path file = ImageProgramsTest.randomFile(100_003);
        ImageProgramsTest.assertDemoOutput(file, Images.in(demo, Guest.on("vcrypto")).launch("run", demo, file));
        for (String lesser : List.of("gc", "u74")) {
            Guest.Result result = Images.in(demo, Guest.on(lesser)).launch("run", demo, file);
            assertEquals(result.toString(), baseline.equals("rv64gc") ? 0 : 1, result.status());
            assertTrue(result.toString(), result.status() == 0 || result.err().contains("-march"));
        }
    }
}
