# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""One run of the builder, in a folder of its own."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from rvcrypto import product, toolchain
from rvcrypto.console import LaunchError
from rvcrypto.image import builder_jvm, options
from rvcrypto.image.request import Request

_OUT_OF_MEMORY = 3
_SETTINGS = (
    "-H:Features=org.rvcrypto.svm.RISCV64Feature",
    "-H:FallbackThreshold=0",
    "-H:-UseCAPCache",
    # The builder's own list of services lacks it, and ML-KEM would find no provider.
    "-H:AdditionalSecurityServiceTypes=javax.crypto.KEM",
    # Named, it keeps the builder from recommending -march=native. The back end has a -march of its own.
    "-H:MicroArchitecture=rv64gc",
    # The libraries beside the executable come before any that LD_LIBRARY_PATH names, such as a JDK's own libjvm.so.
    "-H:LinkerRPath=$ORIGIN",
    "-H:NativeLinkerOption=-Wl,--disable-new-dtags",
    # The JDK's libraries may want a newer C library than the compiler's own. They get the target's.
    "-H:NativeLinkerOption=-Wl,--allow-shlib-undefined",
    # The image starts each library that the builder names, whether or not it calls into it.
    "-H:CCompilerOption=-Wl,--no-as-needed",
)


class Builder:
    def __init__(self, request: Request, built: product.Product, libraries: Path, work: Path) -> None:
        self.output = work / "output"
        self._request = request
        self._work = work
        self._jvm = builder_jvm.command(built, request.jvm_options)
        # The builder splits a path at commas and quotes it badly for C, so it sees the cache through a link.
        (work / "libraries").symlink_to(libraries)
        compiler = toolchain.target_compiler() if toolchain.host_is_riscv64() else Path(__file__).with_name("cross-cc")
        own = [
            *_SETTINGS,
            f"-H:Class={request.main_class}",
            f"-H:Name={request.executable.name}",
            f"-H:Path={self.output}",
            f"-H:TempDirectory={work / 'temporary'}",
            f"-H:CLibraryPath={work / 'libraries'}",
            f"-H:CCompilerPath={compiler}",
            f"-H:ImageBuildID={_random_id()}",
        ]
        self._arguments = [
            "-imagecp",
            os.pathsep.join(map(str, [*request.class_path, built.jar, built.runtime_jar, built.svm_jar])),
            *(options.with_origin(option, options.FROM_THE_DRIVER) for option in own),
            *request.builder_options,
        ]

    def describe(self) -> str:
        return " \\\n    ".join(map(shlex.quote, [*self._jvm, *self._arguments]))

    def run(self) -> None:
        self.output.mkdir()
        # A long class path would exceed Linux's limit on one argument.
        arguments = self._work / "arguments"
        arguments.write_bytes(b"\0".join(map(os.fsencode, self._arguments)))
        # The builder ends by itself once that file is gone, even if the launcher was killed.
        command = [*self._jvm, f"--image-args-file={arguments}", "-keepalive", f"/proc/{os.getpid()}/comm"]
        with subprocess.Popen(command, env=_environment(), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            try:
                self._show_progress(process)
                status = process.wait()
            finally:
                process.kill()
        if status == _OUT_OF_MEMORY:
            raise LaunchError("the builder ran out of memory; give it more, as with -J-Xmx6g")
        if status != 0:
            raise LaunchError(f"the builder ended with status {status}, and {self._request.executable} was not written")

    def _show_progress(self, process: subprocess.Popen[bytes]) -> None:
        """The builder's report names its files where they will be."""
        assert process.stdout
        while text := os.read(process.stdout.fileno(), 1 << 16):
            sys.stdout.buffer.write(text.replace(bytes(self.output), bytes(self._request.executable.parent)))
            sys.stdout.buffer.flush()


def _random_id() -> str:
    return "-".join(os.urandom(length).hex() for length in (4, 2, 2, 2, 6))


def _environment() -> dict[str, str]:
    env = {
        **os.environ,
        # Graal asks for the JDK update of its own number, and works with the others.
        "JVMCI_VERSION_CHECK": "ignore",
        # An image keeps the builder's encoding of file names and streams.
        "LC_ALL": "C.UTF-8",
        "COLUMNS": str(shutil.get_terminal_size(fallback=(120, 24)).columns),
    }
    if not toolchain.host_is_riscv64():
        env |= {"RVCRYPTO_CC": str(toolchain.target_compiler()), "RVCRYPTO_QEMU": str(toolchain.qemu()), "RVCRYPTO_SYSROOT": str(toolchain.sysroot())}
    return env
