# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The command line. It is read by hand, since all that follows `java` belongs to the JVM and start-up time counts."""

import hashlib
import os
from pathlib import Path

from rvcrypto import cache, jvm, process, product, profiles, toolchain
from rvcrypto.console import LaunchError, UsageError, run_quietly, say

USAGE = f"""\
usage: rvcrypto [--cpu PROFILE] [--jit crypto|graal|off] COMMAND

  java JAVA_ARGS...        run a riscv64 JVM with the kernels
  flags                    print the JVM options that `java` adds, as a java @argfile
  native-image ARGS...     build a riscv64 executable with the kernels; native-image --help lists the options
  run BINARY ARGS...       run such an executable
  doctor [--json]          show the JDK, the CPU, and the kernel that each intrinsic gets
  demo [FILE]              encrypt, decrypt and checksum a file, and say which kernels did it
  test [--all] [CLASS...]  run the tests, or the classes with such names; --all adds the long sweeps

  --cpu   the CPU that QEMU emulates: {", ".join(profiles.NAMES)}
          (default: {profiles.DEFAULT}, or a riscv64 host's own). QEMU's options may follow, as in vcrypto,vlen=512
  --jit   crypto: C2 plus the kernels (default); graal: Graal as the top tier, with the kernels; off: the stock JVM
"""

_INTERRUPTED = 130


def main(arguments: list[str]) -> int:
    try:
        return _run(arguments)
    except LaunchError as error:
        say(str(error))
        return error.status
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return LaunchError.status
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(arguments: list[str]) -> int:
    options, rest = _split_options(arguments)
    if "--help" in options:
        print(USAGE, end="")
        return 0
    if not rest:
        raise UsageError("no command; try rvcrypto --help")
    machine = machine_for(options.get("--cpu"), options.get("--jit", "crypto"))
    match rest:
        case ["java", *java_arguments]:
            machine.replace_process(java_arguments)
        case ["flags"]:
            print("".join(jvm.as_argfile_line(flag) + "\n" for flag in machine.flags()), end="")
            return 0
        case ["native-image", *image_arguments]:
            if options:
                raise UsageError(f"{min(options)} does not apply to native-image: one executable serves every CPU")
            from rvcrypto.image import command  # noqa: PLC0415 - its imports would slow every other command

            return command.run(image_arguments)
        case ["run", executable, *image_arguments] if "--jit" not in options:
            process.become_image(machine.profile, executable, image_arguments)
        case ["doctor", *doctor_arguments] if doctor_arguments in ([], ["--json"]) and machine.jit != "off":
            machine._replace(jit="crypto").replace_process(["-Drvcrypto.eager=false", "org.rvcrypto.graal.agent.Tool", "Doctor", *doctor_arguments])
        case ["demo", *files] if len(files) <= 1:
            file = files[0] if files else str(product.HOME / "LICENSE")
            if not (os.path.isfile(file) and os.access(file, os.R_OK)):
                raise LaunchError(f"{file} is not a file that can be read")
            machine.replace_process(["-Drvcrypto.eager=true", "-Drvcrypto.count=true", "-cp", str(_compiled_demo()), "Demo", file])
        case ["test", *words] if all(word == "--all" or not word.startswith("-") for word in words):
            from rvcrypto import testing  # noqa: PLC0415 - its imports would slow every other command

            return testing.run(everything="--all" in words, filters=[word for word in words if word != "--all"])
        case _:
            raise UsageError(f"cannot make sense of '{' '.join(arguments)}'; try rvcrypto --help")


def machine_for(cpu: str | None, jit: str) -> jvm.Jvm:
    if jit not in jvm.JITS:
        raise UsageError(f"--jit takes {' or '.join(jvm.JITS)}, not '{jit}'")
    if cpu is None and toolchain.host_is_riscv64():
        return jvm.Jvm(None, jit)
    return jvm.Jvm(profiles.parse(profiles.DEFAULT if cpu is None else cpu), jit)


def _split_options(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    options: dict[str, str] = {}
    rest = list(arguments)
    while rest and rest[0].startswith("-"):
        name, equals, value = rest.pop(0).partition("=")
        if name in ("-h", "--help"):
            options["--help"] = ""
        elif name not in ("--cpu", "--jit"):
            raise UsageError(f"unknown option {name}; try rvcrypto --help")
        elif not equals and not rest:
            raise UsageError(f"{name} needs a value")
        else:
            options[name] = value if equals else rest.pop(0)
    return options, rest


def _compiled_demo() -> Path:
    """The host compiles it, which an emulated javac would take half a minute to do."""
    source = product.HOME / "examples/Demo.java"
    return cache.entry(
        f"demo-{hashlib.sha256(source.read_bytes()).hexdigest()[:16]}",
        "the demo",
        lambda folder: run_quietly("compiling the demo", [toolchain.build_jdk() / "bin/javac", "-d", folder, source]),
    )
