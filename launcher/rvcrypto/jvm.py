# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The riscv64 JVM: its command line, and the options that bring the kernels into it."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from rvcrypto import cache, class_archive, java_options, process, product, profiles, toolchain
from rvcrypto.console import LaunchError, say

JITS = ("crypto", "graal", "off")

_MODULE = "org.rvcrypto.graal"
# Graal runs on the class library that it compiles, and fills its profiles with its own types. Deeper inlining recovers the caller's.
_INLINING = (
    "TrivialInliningSize=30",
    "MaximumInliningSize=500",
    "SmallCompiledLowLevelGraphSize=1500",
    "LimitInlinedInvokes=0",
    "MegamorphicInliningMinMethodProbability=0.1",
)
_RUNTIME_MODULES = ("java.instrument", "jdk.internal.vm.ci")
_GRAAL_MODULES = ("java.logging", "jdk.unsupported")
_UNLOCK = ("-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions")
_JVMCI = ("-XX:+EnableJVMCI", f"--add-modules={','.join(_RUNTIME_MODULES)}")
# It does nothing unless -Xlog asks for class+load+cause. JDK 21 and older, which cannot take the other options, stop here and quote it.
_VERSION_NOTICE = f"-XX:LogClassLoadingCauseFor=rvcrypto-needs-JDK-{toolchain.JDK_VERSION}"


class Jvm(NamedTuple):
    """With no profile, it runs directly on a riscv64 host."""

    profile: profiles.Profile | None
    jit: str

    def stock_command(self) -> list[str]:
        java = str(toolchain.target_jdk() / "bin/java")
        return [*process.emulator(self.profile), java]

    def command(self, arguments: Sequence[str]) -> list[str]:
        return [*self.stock_command(), *self.flags(arguments), *arguments]

    def replace_process(self, arguments: list[str]) -> NoReturn:
        process.become(self.command(arguments))

    def tool_command(self, name: str, *arguments: str) -> list[str]:
        """Runs a class of the package tools. It gets the runtime and Graal, and no root is installed."""
        toolchain.require_modules(toolchain.target_jdk(), (*_RUNTIME_MODULES, *_GRAAL_MODULES))
        built = _product()
        modules = f"--add-modules={','.join((*_RUNTIME_MODULES, *_GRAAL_MODULES))}"
        agent = [_boot_class_path(built), f"-javaagent:{built.agent_jar}", _product_property(built.folder if _is_ascii(built) else _alias(built))]
        return [
            *self.stock_command(),
            *_UNLOCK,
            *_JVMCI,
            modules,
            *agent,
            *self._board_flags(),
            "org.rvcrypto.graal.runtime.agent.Tool",
            name,
            *arguments,
        ]

    def flags(self, arguments: Sequence[str] = ()) -> list[str]:
        """The options that go before these of the user's. None sets the class or module path, which the user's would replace."""
        if self.jit == "off":
            return []
        toolchain.require_modules(toolchain.target_jdk(), _RUNTIME_MODULES)
        built = _product()
        options = java_options.read(list(arguments))
        # With a collector that Graal cannot serve, the application keeps C2, and the runtime says which collectors work.
        top_tier = self.jit == "graal" and not options.rules_out_graal
        if top_tier and options.needs_sharing:
            say("running as under --jit crypto: a JVM with Graal as its top tier can share no class data, as these options ask")
            top_tier = False
        return [
            _VERSION_NOTICE,
            *_UNLOCK,
            *(() if options.rules_out_jvmci else _JVMCI),
            *([_boot_class_path(built), *self._top_tier_flags(built)] if top_tier else self._sharing_flags(built, options)),
            *(() if options.only_dumps else _agent_flags(built)),
            # HotSpot's own stub loses a carry.
            "-XX:-UsePoly1305Intrinsics",
            *self._board_flags(),
        ]

    def _board_flags(self) -> list[str]:
        if not self.profile:
            return []
        # The JDK's helper for starting processes is a riscv64 program, which the host cannot run.
        return ["-Djdk.lang.Process.launchMechanism=FORK", *(["-Drvcrypto.misaligned=slow"] if self.profile.misaligned_access_is_slow else [])]

    def _sharing_flags(self, built: product.Product, options: java_options.Options) -> list[str]:
        # An archive that was made without this option is refused with it. The agent can do without, where Java can open the jar.
        boot = [] if options.class_archive and _is_ascii(built) and not options.rules_out_jvmci else [_boot_class_path(built)]
        # A heap or header option may rule an archive out. That costs time, and deserves no line in the application's output.
        flags = [*boot, "-Xlog:cds*=off,aot*=off"]
        if options.aot_cache or options.class_archive:
            # The agent changes no class but by a call, and HotSpot archives none that an agent has changed.
            return [*flags, "-Xlog:cds*=error,aot*=error:stderr", "-XX:+AllowArchivingWithJavaAgent"]
        if options.leaves_sharing_open and not options.rules_out_graal:
            java = self._replace(profile=self.profile and profiles.parse("gc")).stock_command()
            flags += class_archive.flags(built, [*java, *_UNLOCK, *_JVMCI, *boot, *options.layout], _agent_flags(built))
        return flags

    def _top_tier_flags(self, built: product.Product) -> list[str]:
        toolchain.require_modules(toolchain.target_jdk(), _GRAAL_MODULES)
        folder = built.folder if _is_ascii(built) else _alias(built)
        flags = [
            "-XX:+UseJVMCICompiler",
            f"--upgrade-module-path={folder / built.jar.name}{os.pathsep}{folder / 'lib'}",
            f"--add-modules={','.join((_MODULE, *_GRAAL_MODULES))}",
            "--add-exports=java.base/jdk.internal.misc=jdk.graal.compiler",
            f"--add-exports=java.base/jdk.internal.module={_MODULE}",
            f"--add-exports=jdk.graal.compiler/jdk.graal.compiler.hotspot={_MODULE}",
            # An application's -ea is not meant for its compiler.
            *(f"-da:{package}..." for package in ("jdk.graal.compiler", "org.graalvm.collections", _MODULE)),
            # Graal knows two of HotSpot's riscv64 flags only from AArch64.
            "-Ddebug.jdk.graal.jvmciConfigCheck=ignore",
            # Each object size and lock depth has a template that costs more than a small method, and by default only 50 are kept.
            "-Djdk.graal.MaxTemplatesPerSnippet=1000",
            *(f"-Djdk.graal.{option}" for option in _INLINING),
        ]
        if self.profile and self.profile.misaligned_access_is_slow:
            # As HotSpot sets them on such a board. The class library picks its accesses by them.
            flags += ["-XX:+AvoidUnalignedAccesses", "-XX:-UseUnalignedAccesses"]
        return flags


def _product() -> product.Product:
    built = product.current()
    for separator in ("=", os.pathsep):
        if separator in str(built.folder):
            raise LaunchError(f"java cannot load an agent from a path with '{separator}' in it: {built.folder}")
    return built


def _boot_class_path(built: product.Product) -> str:
    return f"-Xbootclasspath/a:{built.runtime_jar}"


def _product_property(folder: Path) -> str:
    return f"-Drvcrypto.product={folder.as_uri()}"


def _agent_flags(built: product.Product) -> list[str]:
    return [
        f"-javaagent:{built.agent_jar}={','.join(built.listed('trigger'))}",
        _product_property(built.folder),
        # A caller that has inlined a root would never reach its prepared code.
        "-XX:CompileCommand=quiet",
        *(f"-XX:CompileCommand=dontinline,{pattern}" for pattern in built.listed("root")),
    ]


def _is_ascii(built: product.Product) -> bool:
    return str(built.folder).isascii()


def _alias(built: product.Product) -> Path:
    """In the C locale, Java opens no jar whose path is not ASCII. Graal's are loaded through a link."""
    name = f"link-{hashlib.sha256(os.fsencode(built.folder)).hexdigest()[:16]}"
    if not str(cache.directory()).isascii():
        return built.folder
    return cache.entry(name, "a link to the product", lambda folder: (folder / "product").symlink_to(built.folder)) / "product"


def as_argfile_line(option: str) -> str:
    if not re.search(r"""[\s'"#\\]""", option):
        return option
    return '"' + option.translate({ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("\r"): "\\r"}) + '"'
