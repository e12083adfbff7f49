# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The steps of `rvcrypto native-image`. All that can be refused is refused before anything is prepared."""

import signal
import sys
import tempfile
from pathlib import Path

from rvcrypto import product
from rvcrypto.console import LaunchError, say
from rvcrypto.image import identity, isa, output, request, runtime
from rvcrypto.image.builder import Builder

USAGE = """\
usage: rvcrypto native-image [OPTIONS] CLASS [NAME]
       rvcrypto native-image [OPTIONS] -jar JAR [NAME]
       rvcrypto native-image [OPTIONS] -p PATH -m MODULE[/CLASS] [NAME]

Builds a linux-riscv64 executable that holds every kernel, and needs only the C library and zlib.

  -cp PATH                       jars and folders, with their META-INF/native-image; DIR/* is every jar there
  -p PATH                        modules, and folders of them
  -o FILE                        the executable (default: the jar's name, or the class's in lower case)
  -Ob, -Os, -O0 ... -O3          the quickest build, the smallest file, or a level (default: -O2)
  -g                             debug information for gdb, in FILE.debug
  --shared                       a library and its C header, in place of an executable
  -march=ISA                     the least CPU that the image accepts, such as rv64gc_zba_zbb or rva23 (default: rv64gc)
  -DNAME=VALUE, -JOPTION         a property or an option for the builder's JVM, such as -J-Xmx6g
  -ENAME[=VALUE]                 lets the builder see this environment variable
  -Xmx, -Xms, -Xmn, -Xss         the image's default sizes
  -H:OPTION, -R:OPTION           the builder's own options; --expert-options lists them
  --features=CLASS,...           features that take part in the build
  --initialize-at-build-time=NAME,...    classes or packages; also --initialize-at-run-time
  --enable-url-protocols=NAME,...        such as http and https
  --exclude-config JAR NAME      two regular expressions for files of META-INF/native-image to leave out
  --verbose, --dry-run           print the builder's command; --dry-run stops there
  @FILE                          more arguments, as for java

docs/native-image.md has the other options, and those that cannot work.
"""


def run(arguments: list[str]) -> int:
    if "--help" in arguments:
        print(USAGE, end="")
        return 0
    if "--version" in arguments:
        print(identity.version_text())
        return 0
    wanted = request.parse(arguments)
    output.check_writable(wanted.image)
    # Ends by way of the clean-up, as after Ctrl-C.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    isa.check_compiler(wanted.march)
    built = product.with_image_builder()
    libraries = runtime.libraries(built)
    with tempfile.TemporaryDirectory(prefix="rvcrypto-image-", ignore_cleanup_errors=True) as work:
        builder = Builder(wanted, built, libraries, Path(work).resolve())
        if wanted.verbose or wanted.dry_run:
            print(builder.describe(), flush=True)
        if wanted.dry_run:
            return 0
        try:
            builder.run()
        except LaunchError:
            output.publish_error_reports(builder.output, wanted.image)
            raise
        # An option such as -H:PrintFlags= ends the builder early.
        if (builder.output / wanted.image.name).is_file():
            beside = output.publish(builder.output, wanted.image, wanted.march)
            say(f"wrote {wanted.image}" + (f"; keep {', '.join(beside)} beside it" if beside else ""))
    return 0
