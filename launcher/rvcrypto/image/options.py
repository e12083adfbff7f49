# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Turns native-image's options into the builder's -H: forms, and refuses those that cannot work."""

import re

from rvcrypto.console import UsageError

# The builder reports each option that has no origin as an experiment of the user's.
FROM_THE_DRIVER = "driver"
FROM_THE_USER = "user"

_SWITCHES = {
    "--enable-http": "EnableURLProtocols=http",
    "--enable-https": "EnableURLProtocols=https",
    "--no-fallback": "FallbackThreshold=0",
    "--auto-fallback": "FallbackThreshold=5",
    "--force-fallback": "FallbackThreshold=10",
    "--enable-all-security-services": "+EnableAllSecurityServices",
    "--gc=serial": "+UseSerialGC",
    "--gc=epsilon": "+UseEpsilonGC",
    "--silent": "+BuildOutputSilent",
    "--static": "+StaticExecutable",
    "--static-nolibc": "+StaticExecutableWithDynamicLibC",
    "--shared": "+SharedLibrary",
    "-g": "GenerateDebugInfo=2",
    "--link-at-build-time": "LinkAtBuildTime=",
    "--exact-reachability-metadata": "ThrowMissingRegistrationErrors=",
    "--enable-monitoring": "EnableMonitoringFeatures=all",
    "--initialize-at-build-time": "ClassInitialization=:build_time",
    **dict.fromkeys(("-esa", "-enablesystemassertions"), "+RuntimeSystemAssertions"),
    **dict.fromkeys(("-dsa", "-disablesystemassertions"), "-RuntimeSystemAssertions"),
}
# Libraries still carry these, for what is now the only behaviour.
_WITHOUT_EFFECT = (
    "--allow-incomplete-classpath",
    "--configure-reflection-metadata",
    "--install-exit-handlers",
    "--no-server",
    "--report-unsupported-elements-at-runtime",
    "--strict-image-heap",
    "--libc=glibc",
    "--target=linux-riscv64",
)
# The builder's option, and what becomes of each item in the value.
_WITH_VALUE = {
    "--features": ("Features", "{}"),
    "--initialize-at-build-time": ("ClassInitialization", "{}:build_time"),
    "--initialize-at-run-time": ("ClassInitialization", "{}:run_time"),
    "--enable-url-protocols": ("EnableURLProtocols", "{}"),
    "--enable-monitoring": ("EnableMonitoringFeatures", "{}"),
    "--enable-native-access": ("EnableNativeAccess", "{}"),
    "--add-exports": ("AddExports", "{}"),
    "--add-opens": ("AddOpens", "{}"),
    "--add-reads": ("AddReads", "{}"),
    "--link-at-build-time": ("LinkAtBuildTime", "{}"),
    "--link-at-build-time-paths": ("LinkAtBuildTimePaths", "{}"),
    "--exact-reachability-metadata": ("ThrowMissingRegistrationErrors", "{}"),
    "--exact-reachability-metadata-path": ("ThrowMissingRegistrationErrorsPaths", "{}"),
    "--future-defaults": ("FutureDefaults", "{}"),
    "--trace-class-initialization": ("TraceClassInitialization", "{}"),
    "--trace-object-instantiation": ("TraceObjectInstantiation", "{}"),
    "--native-compiler-options": ("CCompilerOption", "{}"),
    "--parallelism": ("NumberOfThreads", "{}"),
    "--color": ("Color", "{}"),
}
_MEMORY = {"-Xmx": "MaxHeapSize", "-Xms": "MinHeapSize", "-Xmn": "MaxNewSize", "-Xss": "StackSize"}

# Each pattern covers the option as it is typed, or else the builder's form of it.
_REFUSED = {
    r"-H:\+StaticExecutable\w*": "the JDK's libraries exist only as shared libraries, which an image keeps beside it",
    r"--libc=.*|-H:UseLibC=(?!glibc$).*": "the JDK's libraries need glibc",
    r"-H:GenerateDebugInfo=(?!0$).*": "the builder writes debug information for x86-64 and AArch64 only; -H:-DeleteLocalSymbols keeps method names",
    r"-H:\+SharedLibrary|-H:Layer(Create|Use)=.*": "only executables can be built",
    r"-H:FallbackThreshold=(?!0$).*": "a fallback image would need a JVM",
    r"--gc=.*": "the collectors are serial and epsilon",
    r"--target=.*|-H:TargetPlatform=(?!linux-riscv64$).*": "the target is always linux-riscv64",
    r"-H:CompilerBackend=(?!lir$).*": "the code comes from rvcrypto's back end",
    r"-H:EnableMonitoringFeatures=(.*,)?(all|jcmd)(,.*)?": "an image has no attach listener for jcmd; name the other features, such as heapdump",
    r"--native-compiler-path=.*|-H:CCompilerPath=.*": "set RVCRYPTO_CC to choose the C compiler",
    r"-H:Optimize=(?![bs0123]$).*": "the levels are b, s, 0, 1, 2 and 3",
    r"-H:CodeAlignment=(?!(8|16|32|64|128|256|512)$).*": "kernels keep constants among their code, so it takes a power of two from 8 to 512",
    r"-H:MicroArchitecture=.*": "use -march, which knows more extensions",
    r"(-p|--module-path|-m|--module)(=.*)?|-H:Module=.*": "put the modules' jars on the class path",
    r"--(pgo|enable-sbom|emit)\b.*": "only Oracle GraalVM has it",
    r"--(bundle-|language:|macro:|tool:).*": "it needs a GraalVM installation",
}


def for_the_builder(option: str, origin: str) -> list[str]:
    """The origin is one of the two above, or the URI of a properties file."""
    if option in _WITHOUT_EFFECT:
        return []
    translated = _translated(option)
    for pattern, reason in _REFUSED.items():
        if re.fullmatch(pattern, translated or option):
            raise UsageError(f"{option} cannot work: {reason}")
    if not translated:
        hint = "needs =VALUE" if option.partition("=")[0] in _WITH_VALUE else "is unknown; try rvcrypto native-image --help"
        raise UsageError(f"the option {option} {hint}")
    return [with_origin(translated, origin if translated == option else f"{origin}+api")]


def with_origin(option: str, origin: str) -> str:
    name, equals, value = option.partition("=")
    return option if "@" in name else f"{name}@{origin}{equals}{value}"


def _translated(option: str) -> str | None:
    name, _, value = option.partition("=")
    if option in _SWITCHES:
        return f"-H:{_SWITCHES[option]}"
    if name in _WITH_VALUE and value:
        builder_name, form = _WITH_VALUE[name]
        return f"-H:{builder_name}={','.join(form.format(item) for item in value.split(',') if item)}"
    if assertions := re.fullmatch(r"-(ea|enableassertions|da|disableassertions)(?::(.*))?", option):
        sign = "+" if assertions[1].startswith("e") else "-"
        return "-H:RuntimeAssertions=" + ",".join(sign + scope for scope in (assertions[2] or "").split(","))
    if option[:4] in _MEMORY:
        return f"-R:{_MEMORY[option[:4]]}={option[4:]}"
    if option.startswith("-O"):
        return f"-H:Optimize={option[2:]}"
    return option if option.startswith(("-H:", "-R:")) else None
