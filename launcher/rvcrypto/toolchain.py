# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Finds QEMU, the riscv64 system, the two JDKs and the C compilers: the user's own where a variable names them, otherwise Debian's."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from rvcrypto import cache, debian
from rvcrypto.console import LaunchError, run_quietly

JDK_VERSION = 25

_JDK_PACKAGE = f"openjdk-{JDK_VERSION}-jdk-headless"
_JRE_PACKAGE = f"openjdk-{JDK_VERSION}-jre-headless"
# Debian 12 and 13 both have this version, and it knows vector crypto.
_LLVM = "19"
_SYSTEM_JDKS = Path("/usr/lib/jvm")
_JDK_IN_SYSROOT = f"usr/lib/jvm/java-{JDK_VERSION}-openjdk-riscv64"


def host_is_riscv64() -> bool:
    return os.uname().machine == "riscv64"


def qemu() -> Path:
    if chosen := _chosen_program("RVCRYPTO_QEMU"):
        return chosen
    tree = cache.entry(f"qemu-{debian.RELEASE}", "QEMU", lambda folder: debian.unpack(folder, "qemu-user"))
    return tree / "usr/bin/qemu-riscv64"


def target_compiler() -> Path:
    if chosen := _chosen_program("RVCRYPTO_CC"):
        return chosen
    if host_is_riscv64():
        return host_compiler()
    if not Path("/usr/riscv64-linux-gnu/lib/libc.a").exists():
        debian.install("the riscv64 C library", "gcc-riscv64-linux-gnu", "libc6-dev-riscv64-cross")
    return debian.program("riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu")


def llvm_tool(name: str) -> Path:
    return debian.program(f"{name}-{_LLVM}", f"llvm-{_LLVM}")


def target_binutil(name: str) -> Path:
    """A program such as ar, of those that go with the C compiler."""
    answer = run_quietly(f"looking for {name}", [target_compiler(), f"-print-prog-name={name}"]).strip()
    return Path(shutil.which(answer) or debian.program(name, "binutils"))


def host_compiler() -> Path:
    if not Path("/usr/include/stdlib.h").exists():
        debian.install("the host's C library", "gcc", "libc6-dev")
    return debian.program("gcc", "gcc")


def _chosen_program(variable: str) -> Path | None:
    chosen = os.environ.get(variable)
    if not chosen:
        return None
    found = shutil.which(chosen)
    if not found:
        raise LaunchError(f"{variable} is {chosen}, which is not a program")
    return Path(found).absolute()


def sysroot() -> Path:
    """The riscv64 libraries that QEMU lays over the host's files."""
    if chosen := os.environ.get("RVCRYPTO_SYSROOT"):
        if not os.path.lexists(Path(chosen, "lib/ld-linux-riscv64-lp64d.so.1")):
            raise LaunchError(f"RVCRYPTO_SYSROOT is {chosen}, which has no lib/ld-linux-riscv64-lp64d.so.1")
        return Path(chosen).absolute()
    if host_is_riscv64():
        return Path("/")
    return cache.entry(f"sysroot-{debian.RELEASE}", f"a riscv64 JDK {JDK_VERSION} (about a minute)", _unpack_sysroot)


def _unpack_sysroot(tree: Path) -> None:
    debian.unpack(tree, _JDK_PACKAGE, "riscv64")
    # Whatever exists here hides the host's file of that name from the application: /tmp and /etc/resolv.conf, for instance.
    for item in [*tree.iterdir(), *(tree / "etc").iterdir()]:
        if item.name not in ("usr", "etc", "lib", f"java-{JDK_VERSION}-openjdk"):
            if item.is_dir() and not item.is_symlink():
                shutil.rmtree(item)
            else:
                item.unlink()
    if not (tree / "lib").exists():
        (tree / "lib").symlink_to("usr/lib")


def target_jdk() -> Path:
    """The riscv64 JDK that runs applications. A JRE will do."""
    if chosen := os.environ.get("RVCRYPTO_JDK"):
        return _checked(Path(chosen).absolute(), "RVCRYPTO_JDK", "riscv64")
    return _system_jdk("java", _JRE_PACKAGE) if host_is_riscv64() else _checked(sysroot() / _JDK_IN_SYSROOT, "the sysroot's JDK", "riscv64")


def build_jdk() -> Path:
    """The host's JDK, which compiles the product and runs the tests."""
    if chosen := os.environ.get("RVCRYPTO_BUILD_JDK"):
        return _checked(Path(chosen).absolute(), "RVCRYPTO_BUILD_JDK", os.uname().machine, "javac")
    return _system_jdk("javac", _JDK_PACKAGE)


def jdk_version(jdk: Path) -> str:
    return _release(jdk)["JAVA_VERSION"]


def jdk_modules(jdk: Path) -> list[str]:
    return _release(jdk).get("MODULES", "").split()


def require_modules(jdk: Path, modules: Iterable[str]) -> None:
    """A runtime that jlink made may lack some."""
    present = jdk_modules(jdk)
    if present and (missing := [module for module in modules if module not in present]):
        raise LaunchError(f"the runtime in {jdk} lacks modules that rvcrypto needs; give jlink --add-modules {','.join(missing)}")


def _system_jdk(tool: str, package: str) -> Path:
    found = _find_system_jdk(tool)
    if not found:
        try:
            debian.install(f"JDK {JDK_VERSION}", package)
        except LaunchError as error:
            raise LaunchError(f"{error} (Debian has it from release 13; elsewhere, set JAVA_HOME to any JDK {JDK_VERSION})") from error
        found = _find_system_jdk(tool)
    if not found:
        raise LaunchError(f"found no JDK {JDK_VERSION} in JAVA_HOME or {_SYSTEM_JDKS}")
    return found


def _find_system_jdk(tool: str) -> Path | None:
    candidates = [Path(home).absolute() for home in [os.environ.get("JAVA_HOME")] if home] + sorted(_SYSTEM_JDKS.glob("*"))
    return next((home for home in candidates if not _fault(home, os.uname().machine, tool)), None)


def _checked(home: Path, role: str, architecture: str, tool: str = "java") -> Path:
    if fault := _fault(home, architecture, tool):
        raise LaunchError(f"{role} ({home}) {fault}; rvcrypto needs JDK {JDK_VERSION} for {architecture} there")
    return home


def _release(home: Path) -> dict[str, str]:
    return dict(re.findall(r'^(\w+)="(.*)"$', (home / "release").read_text(errors="replace"), re.MULTILINE))


def _fault(home: Path, architecture: str, tool: str) -> str | None:
    try:
        release = _release(home)
    except OSError:
        return "is not a JDK"
    # jlink leaves the architecture out.
    version, built_for = release.get("JAVA_VERSION", "?"), release.get("OS_ARCH", architecture)
    if re.split(r"\D", version)[0] != str(JDK_VERSION) or built_for != architecture:
        return f"is JDK {version} for {built_for}"
    return None if (home / "bin" / tool).is_file() else f"has no bin/{tool}"
