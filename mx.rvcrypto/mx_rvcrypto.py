# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The mx commands. They run what mx has built, with the launcher's toolchain and options."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import mx
import mx_unittest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "launcher"))

from rvcrypto import cache, product, testing
from rvcrypto.console import LaunchError, say

# The JVM's options, the main class and its arguments.
Config = tuple[list[str], str, list[str]]

_SUITE = mx.suite("rvcrypto")
_MX_BUILD = mx.command_function("build")

# As in pom.xml. A suite has no place for javac's options.
_JAVAC_OPTIONS = ("-XDstringConcat=inline",)


def build(arguments: list[str]) -> None:
    """build the product and its tests"""
    # Left alone, mx would also build its own tools, which this suite never uses.
    chosen = any(argument.startswith(("--dependencies", "--targets", "--only", "--projects")) for argument in arguments)
    _MX_BUILD([*(f"-A{option}" for option in _JAVAC_OPTIONS), *([] if chosen else ["--dependencies", "RVCRYPTO_SVM,RVCRYPTO_TEST"]), *arguments])


def vm(arguments: list[str]) -> None:
    """run a riscv64 JVM with the kernels, as `rvcrypto java` does"""
    ours = 0
    while ours < len(arguments) and arguments[ours].partition("=")[0] in ("--cpu", "--jit"):
        ours += 1 if "=" in arguments[ours] else 2
    with _one_line_errors():
        _use_what_mx_built()
    mx.run([str(product.HOME / "bin/rvcrypto"), *arguments[:ours], "java", *arguments[ours:]])


class _HostJvm(mx_unittest.MxUnittestConfig):  # type: ignore[misc]
    """The tests run on the host. Those that need an emulated JVM start it through bin/rvcrypto."""

    def apply(self, config: Config) -> Config:
        options, main_class, arguments = config
        with _one_line_errors():
            _use_what_mx_built()
            # The user's own come last, so that -Drvcrypto.test.all=true counts.
            return [*testing.jvm_options(everything=False), *options], main_class, arguments


def _use_what_mx_built() -> None:
    jar, svm_jar = (Path(mx.distribution(name).path) for name in ("RVCRYPTO", "RVCRYPTO_SVM"))
    if not jar.is_file():
        raise LaunchError(f"{jar} is missing; run mx build")
    built = product.Product(Path(_SUITE.get_output_root(), "product"))
    with cache.locked(built.folder.with_suffix(".lock")):
        with _libraries("RVCRYPTO") as libraries:
            product.assemble(built.folder, jar, libraries)
        if svm_jar.is_file():
            with _libraries("RVCRYPTO_SVM") as libraries:
                product.assemble_svm(built, svm_jar, libraries)
    os.environ["RVCRYPTO_PRODUCT"] = str(built.folder)


@contextmanager
def _libraries(distribution: str) -> Iterator[list[Path]]:
    """Under the names that Maven gives them."""
    with tempfile.TemporaryDirectory() as folder:
        for library in mx.distribution(distribution).excludedLibs:
            Path(folder, f"{library.maven['artifactId']}.jar").symlink_to(library.get_path(resolve=True))
        yield list(Path(folder).iterdir())


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except LaunchError as error:
        say(str(error))
        mx.abort(error.status)


mx.update_commands(_SUITE, {"build": [build, "[options]"], "vm": [vm, "[--cpu PROFILE] [--jit MODE] JAVA_ARGS..."]})
mx_unittest.register_unittest_config(_HostJvm("rvcrypto"))
