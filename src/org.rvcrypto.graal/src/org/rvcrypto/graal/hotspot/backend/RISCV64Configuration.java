// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import jdk.graal.compiler.core.phases.CommunityCompilerConfiguration;
import jdk.graal.compiler.hotspot.CompilerConfigurationFactory;
import jdk.graal.compiler.hotspot.DefaultInstrumentation;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.tiers.CompilerConfiguration;

/** Graal's community configuration with our back end, for one CPU and its kernels. */
public final class RISCV64Configuration extends CompilerConfigurationFactory {
    public static final String NAME = "rvcrypto";
    public static final String DESCRIPTION = "Graal with the RISC-V back end of rvcrypto";
    public static final int PRIORITY = 1000;

    private final CompilationTarget compilingFor;

    public RISCV64Configuration(CompilationTarget compilingFor) {
        super(NAME, DESCRIPTION, PRIORITY);
        this.compilingFor = compilingFor;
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
        return _ -> new RISCV64HotSpotBackendFactory(compilingFor);
    }
}
