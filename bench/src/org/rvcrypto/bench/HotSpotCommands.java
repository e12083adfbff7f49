// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.lang.reflect.Method;
import java.util.function.UnaryOperator;

/** Runs jcmd's commands in this JVM. The public way starts an MBean server, which would heat and pollute half of java.util. */
public final class HotSpotCommands implements UnaryOperator<String> {
    private final Object bean;
    private final Method execute;

    public HotSpotCommands() throws ReflectiveOperationException {
        Class.forName("com.sun.management.internal.PlatformMBeanProviderImpl");
        Class<?> commands = Class.forName("com.sun.management.internal.DiagnosticCommandImpl");
        Method instance = commands.getDeclaredMethod("getDiagnosticCommandMBean");
        execute = commands.getDeclaredMethod("executeDiagnosticCommand", String.class);
        instance.setAccessible(true);
        execute.setAccessible(true);
        bean = instance.invoke(null);
    }

    @Override
    public String apply(String command) {
        try {
            return (String) execute.invoke(bean, command);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
