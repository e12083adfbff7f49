// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import jdk.graal.compiler.code.CompilationResult;
import org.rvcrypto.graal.runtime.loader.Binding;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** A place in prepared code that holds a number of the process: a {@link VmValue}, a routine's kernel, or a method's slot, plus a constant. */
public final class BindingSite extends CompilationResult.CodeAnnotation {
    private final Binding binding;
    private final Object symbol;
    private final int addend;

    BindingSite(int position, Binding binding, Object symbol, int addend) {
        super(position);
        this.binding = binding;
        this.symbol = symbol;
        this.addend = addend;
    }

    public Binding binding() {
        return binding;
    }

    /** A VmValue, a Contract, a HotSpotResolvedJavaMethod, or {@link Binding.Source#GUARD}. */
    public Object symbol() {
        return symbol;
    }

    public int addend() {
        return addend;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return symbol + "@" + getPosition();
    }
}
