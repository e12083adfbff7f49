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
    # The target's zlib may want a newer C library than the compiler's own. It gets the target's.
    "-H:NativeLinkerOption=-Wl,--allow-shlib-undefined",
)
# All that the builder sees unasked. Whatever a class reads while it is initialised there ends up in the image.
_INHERITED = ("HOME", "PWD")


class Builder:
    def __init__(self, request: Request, built: product.Product, libraries: Path, work: Path) -> None:
        self.output = work / "output"
        self._request = request
        self._work = work
        self._jvm = builder_jvm.command(built, [f"-Drvcrypto.output={request.image.parent}", *_module_options(request), *request.jvm_options])
        # The builder splits a path at commas and quotes it badly for C, so it sees the cache through a link.
        (work / "libraries").symlink_to(libraries)
        # The builder strips an image with the first objcopy on the PATH.
        (work / "tools").mkdir()
        (work / "tools/objcopy").symlink_to(toolchain.target_binutil("objcopy"))
        compiler = toolchain.target_compiler() if toolchain.host_is_riscv64() else Path(__file__).with_name("cross-cc")
        own = [
            *_SETTINGS,
            f"-H:Class={request.main_class}",
            f"-H:Module={request.main_module}",
            f"-H:Name={request.name}",
            f"-H:Path={self.output}",
            f"-H:TempDirectory={work / 'temporary'}",
            f"-H:CLibraryPath={work / 'libraries'}",
            f"-H:CCompilerPath={compiler}",
            f"-H:ImageBuildID={_random_id()}",
        ]
        self._arguments = [
            "-imagecp",
            os.pathsep.join(map(str, [*request.class_path, built.jar, built.runtime_jar, built.svm_jar])),
            *(("-imagemp", os.pathsep.join(map(str, request.module_path))) if request.module_path else ()),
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
        env = _environment(self._work / "tools") | self._request.environment
        with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            try:
                self._show_progress(process)
                status = process.wait()
            finally:
                process.kill()
        if status == _OUT_OF_MEMORY:
            raise LaunchError("the builder ran out of memory; give it more, as with -J-Xmx6g")
        if status != 0:
            raise LaunchError(f"the builder ended with status {status}, and {self._request.image} was not written")

    def _show_progress(self, process: subprocess.Popen[bytes]) -> None:
        """The builder's report names its files where they will be."""
        assert process.stdout
        while text := os.read(process.stdout.fileno(), 1 << 16):
            sys.stdout.buffer.write(text.replace(bytes(self.output), bytes(self._request.image.parent)))
            sys.stdout.buffer.flush()


def _random_id() -> str:
    return "-".join(os.urandom(length).hex() for length in (4, 2, 2, 2, 6))


def _module_options(request: Request) -> list[str]:
    """The builder's own JVM can add only the JDK's modules. It finds the application's on the image's module path."""
    of_the_jdk = [name for name in request.added_modules if name in toolchain.jdk_modules(toolchain.build_jdk())]
    added = [f"-Dsvm.modulesupport.addedModules={','.join(request.added_modules)}"] if request.added_modules else []
    return [*added, *(f"--add-modules={name}" for name in of_the_jdk)]


def _environment(tools: Path) -> dict[str, str]:
    env = {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PATH": os.pathsep.join([str(tools), *os.get_exec_path()]),
        # Graal asks for the JDK update of its own number, and works with the others.
        "JVMCI_VERSION_CHECK": "ignore",
        # An image keeps the builder's encoding of file names and streams.
        "LC_ALL": "C.UTF-8",
        "COLUMNS": str(shutil.get_terminal_size(fallback=(120, 24)).columns),
    }
    if not toolchain.host_is_riscv64():
        env |= {"RVCRYPTO_CC": str(toolchain.target_compiler()), "RVCRYPTO_QEMU": str(toolchain.qemu()), "RVCRYPTO_SYSROOT": str(toolchain.sysroot())}
    return env
