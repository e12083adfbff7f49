// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.cavp;

import static org.junit.Assert.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.test.support.TestTools;

/** The runner itself, on the host. */
public class CavpFolderTest {
    @Test
    public void countsWhatPassesAndNamesWhatItLeavesOut() throws Exception {
        CavpFolder folder = new CavpFolder(SampleFiles.write());
        assertEquals(List.of(), folder.failures);
        assertEquals(SampleFiles.EXPRESSIBLE_ROWS, folder.passed);
        assertEquals(5, folder.inexpressible.size());
        assertEquals(Integer.valueOf(1), folder.inexpressible.get("gcmEncryptExtIV192.rsp: the JCE takes no GCM tag of 64 bits"));
        assertEquals(8, folder.intrinsics.size());
    }

    @Test
    public void findsEveryKindOfDamage() throws Exception {
        String[][] damage = {{"ECBMMT128", "(?<=CIPHERTEXT = )........", "00000000"}, {"CBCMCT256", "(?<=IV = )........", "00000000"},
            {"gcmEncryptExtIV128", "(?<=Tag = )........", "00000000"}, {"gcmDecrypt128", "(?<=Tag = )........", "00000000"},
            {"gcmDecrypt192", "PT = \\w+", "FAIL"}, {"gcmDecrypt256", "FAIL", "PT = 00"}, {"SHA256Monte", "(?<=Seed = )........", "00000000"},
            {"SHA256ShortMsg", "Len = 24", "Len = 16"}, {"ECBMCT128", "KEY = ", "KEY = x"}, {"ECBMMT192", "KEY", "YEK"}, {"CBCMMT128", "(?s).*", ""}};
        Path folder = SampleFiles.write();
        for (String[] each : damage) {
            Path file = folder.resolve(each[0] + ".rsp");
            Files.writeString(file, Files.readString(file).replaceFirst(each[1], each[2]));
        }
        assertEquals(Stream.of(damage).map(each -> each[0]).sorted().toList(),
                new CavpFolder(folder).failures.stream().map(failure -> failure.split("\\.")[0]).toList());
    }

    @Test
    public void anEmptyFolderFails() throws Exception {
        assertEquals(1, new CavpFolder(TestTools.scratch("empty")).failures.size());
    }
}
