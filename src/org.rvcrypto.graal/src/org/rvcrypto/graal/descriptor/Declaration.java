// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.descriptor;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.plugins.PluginSite;
import org.rvcrypto.graal.runtime.JdkMethod;

/**
 * A method as Java declares it, such as {@code static int update(int crc, byte[] data)}. A class without a package is in that of the holder,
 * but for ByteBuffer. In a kernel's contract, the type {@code address} is a long.
 *
 * @param name with its class in front, if that is not the routine's holder
 */
public record Declaration(boolean isStatic, String result, String name, List<String> types, List<String> names) {
    private static final Pattern FORM = Pattern.compile("(static )?(\\S+) (\\S+)\\((.*)\\)");

    public static Declaration parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not a declaration: " + text);
        }
        List<String[]> parameters = Stream.of(parts.group(4).split(", ")).filter(each -> !each.isEmpty()).map(each -> each.split(" ")).toList();
        return new Declaration(parts.group(1) != null, parts.group(2), parts.group(3), parameters.stream().map(each -> each[0]).toList(),
                parameters.stream().map(each -> each[1]).toList());
    }

    public JdkMethod in(String holder) {
        String descriptor = types.stream().map(type -> descriptor(type, holder)).collect(Collectors.joining("", "(", ")"));
        return JdkMethod.parse(member(name, holder) + descriptor + descriptor(result, holder));
    }

    /** The receiver's comes first. */
    public List<String> argumentNames() {
        return isStatic ? names : Stream.concat(Stream.of(PluginSite.THIS), names.stream()).toList();
    }

    /** Of types that need no holder. */
    public List<Class<?>> parameterTypes() {
        return types.stream().<Class<?>>map(Declaration::type).toList();
    }

    public Class<?> resultType() {
        return type(result);
    }

    static String member(String name, String holder) {
        return name.contains(".") ? beside(name, holder) : holder + "." + name;
    }

    static String beside(String name, String holder) {
        return Character.isUpperCase(name.charAt(0)) ? holder.substring(0, holder.lastIndexOf('.') + 1) + name : name;
    }

    private static Class<?> type(String name) {
        if (name.endsWith("[]")) {
            return type(name.substring(0, name.length() - 2)).arrayType();
        }
        return switch (name) {
            case "address" -> long.class;
            case "Object" -> Object.class;
            case "ByteBuffer" -> ByteBuffer.class;
            default -> Class.forPrimitiveName(name);
        };
    }

    private static String descriptor(String type, String holder) {
        return type(type) != null ? type(type).descriptorString() : "L" + beside(type, holder).replace('.', '/') + ";";
    }
}
