// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.List;
import java.util.Set;
import jdk.graal.compiler.core.phases.CommunityCompilerConfiguration;
import jdk.graal.compiler.hotspot.CompilerConfigurationFactory;
import jdk.graal.compiler.hotspot.DefaultInstrumentation;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.tiers.CompilerConfiguration;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.isa.Extension;

/** Graal's community configuration with our back end, for one CPU and its kernels. */
public final class RISCV64Configuration extends CompilerConfigurationFactory {
    private static final int PRIORITY = 1000;

    private final Set<Extension> extensions;
    private final List<Choice> kernels;

    public RISCV64Configuration(Set<Extension> extensions, List<Choice> kernels) {
        super("rvcrypto", "Graal with the RISC-V back end of rvcrypto", PRIORITY);
        this.extensions = extensions;
        this.kernels = kernels;
    }

    @Override
    public CompilerConfiguration createCompilerConfiguration() {
        return new CommunityCompilerConfiguration();
    }

    @Override
    public jdk.graal.compiler.core.Instrumentation createInstrumentation(OptionValues options) {
        return new DefaultInstrumentation();
    }

    @Override
    public BackendMap createBackendMap() {
        return _ -> new RISCV64HotSpotBackendFactory(extensions, kernels);
    }
}
