# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The mx commands. They run what mx has built, with the launcher's toolchain and options."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import mx
import mx_benchmark
import mx_gate
import mx_unittest

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "launcher"))

import mx_rvcrypto_benchmark
from rvcrypto import cache, product, testing
from rvcrypto.console import LaunchError, say

# The JVM's options, the main class and its arguments.
Config = tuple[list[str], str, list[str]]

_SUITE = mx.suite("rvcrypto")
_MX_BUILD = mx.command_function("build")
_MX_UNITTEST = mx.command_function("unittest")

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
    mx.run([*_launcher(), *arguments[:ours], "java", *arguments[ours:]])


def native_image(arguments: list[str]) -> None:
    """build a riscv64 executable with the kernels, as `rvcrypto native-image` does"""
    mx.run([*_launcher(), "native-image", *arguments])


def launcher(arguments: list[str]) -> None:
    """run any command of bin/rvcrypto, such as doctor, on what mx has built"""
    mx.run([*_launcher(), *arguments])


def unittest(arguments: list[str]) -> None:
    """run the JUnit tests; --cpu PROFILE runs those that can follow a profile on that one"""
    parser = argparse.ArgumentParser(prog="mx unittest", add_help=False, allow_abbrev=False)
    parser.add_argument("--cpu", metavar="PROFILE")
    options, rest = parser.parse_known_args(arguments)
    _HOST_JVM.cpu = options.cpu
    # mx makes a module of its JUnit runner, and must be told that a JDK such as Temurin 25 comes without jmods/.
    if not (mx.get_opts().jmods_dir or Path(mx.get_jdk().home, "jmods").is_dir()):
        mx.get_opts().jmods_dir = "NO_JMODS"
    unfiltered = all(argument.startswith("-") for argument in rest)
    _MX_UNITTEST([*rest, *(testing.ON_ONE_CPU if options.cpu is not None and unfiltered else ())])


def _gate(_options: argparse.Namespace, tasks: list[object]) -> None:
    """What ci/gate checks, on mx's build."""
    with mx_gate.Task("Lint", tasks, tags=[mx_gate.Tags.style]) as task:
        if task:
            mx.run([str(product.HOME / "ci/lint")])
    with mx_gate.Task("LauncherTests", tasks, tags=["test", "launcher"]) as task:
        if task:
            mx.run([str(product.HOME / "bin/rvcrypto"), "test", "launcher"])
    with mx_gate.Task("UnitTests", tasks, tags=["test", "unittest"]) as task:
        if task:
            unittest([])


class _HostJvm(mx_unittest.MxUnittestConfig):  # type: ignore[misc]
    """The tests run on the host. Those that need an emulated JVM start it through bin/rvcrypto."""

    cpu: str | None = None

    def apply(self, config: Config) -> Config:
        options, main_class, arguments = config
        with _one_line_errors():
            _use_what_mx_built()
            # The user's own come last, so that -Drvcrypto.test.all=true counts.
            return [*testing.jvm_options(everything=False, cpu=self.cpu), *options], main_class, arguments


def _launcher() -> list[str]:
    with _one_line_errors():
        _use_what_mx_built()
    return [str(product.HOME / "bin/rvcrypto")]


def _use_what_mx_built() -> None:
    jar, svm_jar = (Path(mx.distribution(name).path) for name in ("RVCRYPTO", "RVCRYPTO_SVM"))
    if not jar.is_file():
        raise LaunchError(f"{jar} is missing; run mx build")
    built = product.Product(Path(_SUITE.get_output_root(), "product"))
    with cache.locked(built.folder.with_suffix(".lock")):
        # Preparing the code takes a while, and its list of roots is written last.
        roots = built.folder / "roots.txt"
        if not roots.is_file() or roots.stat().st_mtime_ns <= jar.stat().st_mtime_ns:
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
        for library in (each for root in mx.distribution(distribution).excludedLibs for each in (root, *root.deps)):
            Path(folder, f"{library.maven['artifactId']}.jar").symlink_to(library.get_path(resolve=True))
        yield list(Path(folder).iterdir())


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except LaunchError as error:
        say(str(error))
        mx.abort(error.status)


_HOST_JVM = _HostJvm("rvcrypto")

mx.update_commands(
    _SUITE,
    {
        "build": [build, "[options]"],
        "unittest": [unittest, "[--cpu PROFILE] [options] [FILTER...]"],
        "vm": [vm, "[--cpu PROFILE] [--jit MODE] JAVA_ARGS..."],
        "native-image": [native_image, "ARGS..."],
        "rvcrypto": [launcher, "ARGS..."],
    },
)
mx_unittest.register_unittest_config(_HOST_JVM)
mx_benchmark.add_bm_suite(mx_rvcrypto_benchmark.Instructions(_launcher))
mx_benchmark.add_bm_suite(mx_rvcrypto_benchmark.Speed(_launcher))
# mx's other tasks want Eclipse, Pylint and SpotBugs, whose place ci/lint takes.
mx_gate.opt_out_common_gate_tasks(_SUITE, include=["Clean", "BuildWithJavac", "Distribution Overlap Check"], include_tags=[mx_gate.Tags.always])
mx_gate.add_gate_runner(_SUITE, _gate)
