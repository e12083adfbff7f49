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
    **dict.fromkeys(("--initialize-at-build-time", "--initialize-at-build-time="), "ClassInitialization=:build_time"),
    **dict.fromkeys(("--initialize-at-run-time", "--initialize-at-run-time="), "ClassInitialization=:run_time"),
    "--native-image-info": "+DumpTargetInfo",
    "--diagnostics-mode": "+DiagnosticsMode",
    "--list-modules": "+ListModules",
    "--expert-options": "PrintFlags=User,Expert",
    "--expert-options-all": "PrintFlags=",
    **dict.fromkeys(("-esa", "-enablesystemassertions"), "+RuntimeSystemAssertions"),
    **dict.fromkeys(("-dsa", "-disablesystemassertions"), "-RuntimeSystemAssertions"),
}
# Tools and libraries give these, for what is the only behaviour.
_WITHOUT_EFFECT = (
    "--allow-incomplete-classpath",
    "--configure-reflection-metadata",
    "--install-exit-handlers",
    "--enable-sbom=false",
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
    "--rerun-class-initialization-at-runtime": ("ClassInitialization", "{}:run_time"),
    "--delay-class-initialization-to-runtime": ("ClassInitialization", "{}:run_time"),
    "--expert-options-detail": ("PrintFlagsWithExtraHelp", "{}"),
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
    r"-H:\+StaticExecutable\w*": "an image takes the C library and zlib from its board; all else is in the file already",
    r"--libc=.*|-H:UseLibC=(?!glibc$).*": "the JDK's libraries need glibc",
    r"-H:Layer(Create|Use)=.*": "only executables and shared libraries can be built",
    r"-H:FallbackThreshold=(?!0$).*": "a fallback image would need a JVM",
    r"--gc=.*": "the collectors are serial and epsilon",
    r"--target=.*|-H:TargetPlatform=(?!linux-riscv64$).*": "the target is always linux-riscv64",
    r"-H:CompilerBackend=(?!lir$).*": "the code comes from rvcrypto's back end",
    r"-H:EnableMonitoringFeatures=(.*,)?(all|jcmd)(,.*)?": "an image has no attach listener for jcmd; name the other features, such as heapdump",
    r"--native-compiler-path=.*|-H:CCompilerPath=.*": "set RVCRYPTO_CC to choose the C compiler",
    r"-H:Optimize=(?![bs0123]$).*": "the levels are b, s, 0, 1, 2 and 3",
    r"-H:CodeAlignment=(?!(8|16|32|64|128|256|512)$).*": "kernels keep constants among their code, so it takes a power of two from 8 to 512",
    r"-H:MicroArchitecture=.*": "use -march, which knows more extensions",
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
    # The builder has no folder of its own for the reports of that mode.
    companions = ["-H:DiagnosticsDir=reports/diagnostics"] if option == "--diagnostics-mode" else []
    return [with_origin(each, origin if translated == option else f"{origin}+api") for each in (translated, *companions)]


def only_informs(builder_options: list[str]) -> bool:
    """Whether the builder will print something and end, and so needs no main class."""
    return any(re.match(r"-[HR]:(PrintFlags|\+ListModules)", option) for option in builder_options)


def last_switch(name: str, builder_options: list[str]) -> bool:
    return [False, *(option[3] == "+" for option in builder_options if re.match(rf"-H:[+-]{name}@", option))][-1]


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
