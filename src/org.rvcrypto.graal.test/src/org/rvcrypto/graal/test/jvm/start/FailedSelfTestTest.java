// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import org.junit.BeforeClass;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.family.aes.BlockModes;
import org.rvcrypto.graal.family.checksum.ZipChecksums;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.test.jvm.Guest;
import org.rvcrypto.graal.test.support.Profile;

/** A product whose Adler32 kernels are all wrong, and the best of this CPU's for CTR. */
public class FailedSelfTestTest {
    private static final Guest GUEST = Guest.on("u74");

    private static AlteredProduct product;
    private static String brokenCtr;

    @BeforeClass
    public static void breakTheProduct() throws Exception {
        product = AlteredProduct.create();
        for (Kernel kernel : ZipChecksums.ADLER32.kernels()) {
            product.breakKernel(kernel);
        }
        Kernel ctr = BlockModes.CTR.kernels().get(Catalogue.choice(BlockModes.CTR, Profile.extensionsOf("u74")).tier());
        product.breakKernel(ctr);
        brokenCtr = ctr.name();
    }

    @Test
    public void theApplicationGetsAWarningTheRightResultsAndTheOtherKernels() throws Exception {
        Guest.Result result = GUEST.with(product.option(), "-Drvcrypto.count=true").run(Checksums.class).assertSuccess();
        assertEquals(Checksums.EXPECTED, result.out());
        assertTrue(result.toString(), result.err().matches("""
                rvcrypto: updateBytesAdler32 failed its self-test on .*JDK's own code serves.*
                rvcrypto: updateBytesCRC32 ran .*
                rvcrypto: updateBytesCRC32C ran .*
                """));
    }

    @Test
    public void twoPassGcmLeavesADemotedKernelOut() throws Exception {
        Guest.Result result = Jobs.run(GUEST, product.option());
        List<String> warnings = Jobs.assertOnKernels(result);
        assertTrue(result.toString(), warnings.size() == 1
                && warnings.getFirst().contains("counterMode_AESCrypt failed its self-test on " + brokenCtr));
        assertFalse(result.toString(), result.err().contains(" times on " + brokenCtr + "+"));
    }

    @Test
    public void doctorNamesThemAndEndsWithStatus1() throws Exception {
        Guest.Result result = GUEST.environment("_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 " + product.option()).launch("doctor", "--verbose");
        assertEquals(result.toString(), 1, result.status());
        List<String> failures = result.out().lines().filter(line -> line.contains("FAILED")).toList();
        assertTrue(result.toString(), failures.size() == 2 && failures.getLast().contains("updateBytesAdler32")
                && failures.getFirst().contains("counterMode_AESCrypt"));
    }
}
