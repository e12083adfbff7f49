// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import jdk.graal.compiler.hotspot.CompilerConfigurationFactory;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.tiers.CompilerConfiguration;
import org.rvcrypto.graal.hotspot.backend.RISCV64Configuration;

/**
 * The service by which Graal finds the back end under {@code --jit graal}. It only delegates, since no class of the back end can be linked
 * before Graal's packages are exported.
 */
public final class TopTierConfiguration extends CompilerConfigurationFactory {
    private static RISCV64Configuration configuration;

    public TopTierConfiguration() {
        super(RISCV64Configuration.NAME, RISCV64Configuration.DESCRIPTION, RISCV64Configuration.PRIORITY);
        TopTier.gainAccess();
    }

    private static synchronized RISCV64Configuration configuration() {
        if (configuration == null) {
            configuration = new RISCV64Configuration(TopTier.prepare());
        }
        return configuration;
    }

    @Override
    public CompilerConfiguration createCompilerConfiguration() {
        return configuration().createCompilerConfiguration();
    }

    @Override
    public jdk.graal.compiler.core.Instrumentation createInstrumentation(OptionValues options) {
        return configuration().createInstrumentation(options);
    }

    @Override
    public BackendMap createBackendMap() {
        return configuration().createBackendMap();
    }
}
