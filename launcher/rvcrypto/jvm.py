# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The riscv64 JVM: its command line, and the options that bring the kernels into it."""

import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple, NoReturn

from rvcrypto import cache, process, product, profiles, toolchain
from rvcrypto.console import LaunchError, run_quietly, say

JITS = ("crypto", "graal", "off")

_MODULE = "org.rvcrypto.graal"
_COMPILER_PACKAGES = ("jdk/graal", "jdk/vm/ci", "org/graalvm/collections")
_PRODUCT_PACKAGES = tuple(f"org/rvcrypto/graal/{name}" for name in ("asm", "kernel", "lir"))
# Graal runs on the class library that it compiles, and fills its profiles with its own types. Deeper inlining recovers the caller's.
_INLINING = (
    "TrivialInliningSize=30",
    "MaximumInliningSize=500",
    "SmallCompiledLowLevelGraphSize=1500",
    "LimitInlinedInvokes=0",
    "MegamorphicInliningMinMethodProbability=0.1",
)
_JDK_MODULES = ("java.instrument", "java.logging", "jdk.internal.vm.ci", "jdk.unsupported")
_JVMCI = (
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:+EnableJVMCI",
    f"--add-modules={','.join(_JDK_MODULES)}",
)
# It does nothing unless -Xlog asks for class+load+cause. JDK 21 and older, which cannot take the other options, stop here and quote it.
_VERSION_NOTICE = f"-XX:LogClassLoadingCauseFor=rvcrypto-needs-JDK-{toolchain.JDK_VERSION}"


def tool(name: str) -> list[str]:
    """The arguments that run a class of the package tools, under --jit crypto."""
    return ["-Drvcrypto.eager=false", "org.rvcrypto.graal.agent.Tool", name]


class Jvm(NamedTuple):
    """With no profile, it runs directly on a riscv64 host."""

    profile: profiles.Profile | None
    jit: str

    def stock_command(self) -> list[str]:
        java = str(toolchain.target_jdk() / "bin/java")
        return [*process.emulator(self.profile), java]

    def flags(self) -> list[str]:
        """The options that go before the user's own. None sets the class or module path, which the user's would replace."""
        if self.jit == "off":
            return []
        toolchain.require_modules(toolchain.target_jdk(), _JDK_MODULES)
        built = product.current()
        if "=" in str(built.jar):
            raise LaunchError(f"java cannot load an agent from a path with '=' in it: {built.jar}")
        flags = [_VERSION_NOTICE, *(self._top_tier_flags(built) if self.jit == "graal" else self._kernel_flags(built))]
        # HotSpot's own stub loses a carry.
        flags.append("-XX:-UsePoly1305Intrinsics")
        if self.profile:
            # The JDK's helper for starting processes is a riscv64 program, which the host cannot run.
            flags.append("-Djdk.lang.Process.launchMechanism=FORK")
            if self.profile.misaligned_access_is_slow:
                flags.append("-Drvcrypto.misaligned=slow")
        return flags

    def _kernel_flags(self, built: product.Product) -> list[str]:
        roots = built.roots()
        # QEMU translates a page again each time that HotSpot patches it, so there C1 costs Graal's short run more than it saves.
        left_to_the_interpreter = [*_COMPILER_PACKAGES, *_PRODUCT_PACKAGES, "jdk/internal/classfile", "jdk/internal/module"] if self.profile else []
        return [
            *_JVMCI,
            *self._class_archive_flags(),
            # A heap or header option of the user's may rule the archive out. That costs time, and deserves no line in their output.
            "-Xlog:cds=off,aot=off",
            f"-javaagent:{built.agent_jar}={','.join(dict.fromkeys(trigger for trigger, _ in roots))}",
            "-XX:CompileCommand=quiet",
            *(f"-XX:CompileCommand=dontinline,{pattern}" for pattern in dict.fromkeys(pattern for _, pattern in roots)),
            # Graal runs for seconds, and C2 would spend longer than that on its code. A directives file could say so too, but
            # HotSpot announces one on standard output.
            *(f"-XX:CompileCommand=MaxNodeLimit,{package}/*.*,1" for package in _COMPILER_PACKAGES),
            *(f"-XX:CompileCommand=CompileThresholdScaling,{package}/*.*,100.0" for package in left_to_the_interpreter),
        ]

    def _top_tier_flags(self, built: product.Product) -> list[str]:
        if os.pathsep in str(built.folder):
            raise LaunchError(f"java cannot load modules from a path with '{os.pathsep}' in it: {built.folder}")
        flags = [
            *_JVMCI,
            "-XX:+UseJVMCICompiler",
            f"--upgrade-module-path={built.jar}{os.pathsep}{built.folder / 'lib'}",
            f"--add-modules={_MODULE}",
            "--add-exports=java.base/jdk.internal.misc=jdk.graal.compiler",
            f"--add-exports=java.base/jdk.internal.module={_MODULE}",
            f"--add-exports=jdk.graal.compiler/jdk.graal.compiler.hotspot={_MODULE}",
            f"-javaagent:{built.jar}=top-tier",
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

    def replace_process(self, arguments: list[str]) -> NoReturn:
        process.become([*self.stock_command(), *self.flags(), *arguments])

    def _class_archive_flags(self) -> list[str]:
        """The archive only saves time, so a service without a home, or with a full disk, still starts."""
        try:
            return [f"-XX:SharedArchiveFile={self._class_archive()}"]
        except (LaunchError, OSError) as error:
            say(f"the JVM starts more slowly without a class-data archive in RVCRYPTO_CACHE: {error}")
            return []

    def _class_archive(self) -> Path:
        """The JDK's own class-data archive lacks JVMCI's module, which makes it useless for most of the start-up."""
        jdk = toolchain.target_jdk()
        modules = (jdk / "lib/modules").stat()
        key = hashlib.sha256(repr((jdk, modules.st_size, modules.st_mtime_ns, _JVMCI)).encode()).hexdigest()[:16]
        java = self._replace(profile=self.profile and profiles.parse("gc")).stock_command()

        def dump(folder: Path) -> None:
            # The small heap makes sure of compressed references, whatever memory this machine has.
            options = [*_JVMCI, "-Xmx256m", "-XX:+UseG1GC", "-Xshare:dump", f"-XX:SharedArchiveFile={folder / 'classes.jsa'}"]
            run_quietly("making the class-data archive", [*java, *options], env={})

        return cache.entry(f"cds-{key}", "a class-data archive", dump) / "classes.jsa"


def as_argfile_line(option: str) -> str:
    if not re.search(r"""[\s'"#\\]""", option):
        return option
    return '"' + option.translate({ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("\r"): "\\r"}) + '"'
