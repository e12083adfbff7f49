# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The command line. It is read by hand, since all that follows `java` belongs to the JVM and start-up time counts."""

from rvcrypto import demo, jvm, process, product, profiles, toolchain
from rvcrypto.console import LaunchError, UsageError, say

USAGE = f"""\
usage: rvcrypto [--cpu PROFILE] [--jit crypto|graal|off] COMMAND
       rvcrypto --help | --version

  java JAVA_ARGS...        run a riscv64 JVM with the kernels
  flags [JAVA_OPTIONS...]  print the JVM options that `java` adds to these, as a java @argfile
  native-image ARGS...     build a riscv64 executable with the kernels; native-image --help lists the options
  run BINARY ARGS...       run such an executable
  doctor [OPTION]          say whether it works here, and how fast; --verbose and --json give the detail
  disassemble [NAME...]    print the code of the kernels with such names; with none, list the names
  demo [FILE]              encrypt, decrypt and checksum a file, and say which kernels did it
  speed [ALGORITHM...]     time the JDK's API with and without the kernels; speed --help lists the options
  bench [OPERATION...]     count instructions against HotSpot, OpenSSL and zlib, or run JMH; see bench --help
  test [--all] [CLASS...]  run the tests, or the classes with such names; --all adds the long sweeps
  dist                     pack a Debian package and an archive that need no Maven or network, and print their paths

  --cpu   the CPU that QEMU emulates: {", ".join(profiles.NAMES)}
          (default: {profiles.DEFAULT}). QEMU's options may follow, as in vcrypto,vlen=512
          On a riscv64 machine the default is {profiles.HOST}, its own CPU without QEMU
  --jit   crypto: C2 plus the kernels (default); graal: Graal as the top tier, with the kernels; off: the stock JVM
"""

_INTERRUPTED = 130
_HELP = ("-h", "--help")
_WITHOUT_OWN_HELP = ("flags", "run", "doctor", "disassemble", "demo", "test", "dist")
_NEED_A_CHECKOUT = ("bench", "test", "dist")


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
    if "--help" in options or (len(rest) == 2 and rest[0] in _WITHOUT_OWN_HELP and rest[1] in _HELP):
        print(USAGE, end="")
        return 0
    if "--version" in options:
        print(f"rvcrypto {product.version()} (Graal {product.graal_version()}, for JDK {toolchain.JDK_VERSION} on linux-riscv64)")
        return 0
    if not rest:
        raise UsageError("no command; try rvcrypto --help")
    if rest[0] in _NEED_A_CHECKOUT and product.is_archive():
        raise LaunchError(f"{rest[0]} needs a checkout of rvcrypto's repository, and {product.HOME} is an unpacked archive")
    return _command(options, rest)


def _command(options: dict[str, str], rest: list[str]) -> int:
    machine = machine_for(options.get("--cpu"), options.get("--jit", "crypto"))
    match rest:
        case ["java", *java_arguments]:
            machine.replace_process(java_arguments)
        case ["flags", *java_options]:
            print("".join(jvm.as_argfile_line(flag) + "\n" for flag in machine.flags(java_options)), end="")
            return 0
        case ["native-image", *image_arguments]:
            if options:
                raise UsageError(f"{min(options)} does not apply to native-image: one executable serves every CPU")
            from rvcrypto.image import command  # noqa: PLC0415 - its imports would slow every other command

            return command.run(image_arguments)
        case ["run", executable, *image_arguments] if "--jit" not in options:
            process.become_image(machine.profile, executable, image_arguments)
        case ["doctor", *doctor_arguments] if doctor_arguments in ([], ["--verbose"], ["--json"]) and machine.jit != "off":
            process.become(machine.tool_command("doctor.Doctor", *doctor_arguments))
        case ["disassemble", *names] if not any(name.startswith("-") for name in names) and machine.jit != "off":
            from rvcrypto import disassemble  # noqa: PLC0415 - its imports would slow every other command

            return disassemble.run(machine, names)
        case ["demo", *files] if len(files) <= 1:
            demo.run(machine, *files)
        case ["speed" | "bench", *_]:
            from rvcrypto.bench import command as bench  # noqa: PLC0415 - its imports would slow every other command

            return bench.run(machine, options, rest)
        case ["test", *words] if all(word == "--all" or not word.startswith("-") for word in words):
            from rvcrypto import testing  # noqa: PLC0415 - its imports would slow every other command

            return testing.run(everything="--all" in words, filters=[word for word in words if word != "--all"], cpu=options.get("--cpu"))
        case ["dist"] if not options:
            from rvcrypto import dist  # noqa: PLC0415 - its imports would slow every other command

            print(*dist.make(), sep="\n")
            return 0
        case _:
            words = [*(f"{name} {value}" for name, value in options.items()), *rest]
            raise UsageError(f"cannot make sense of '{' '.join(words)}'; try rvcrypto --help")


def machine_for(cpu: str | None, jit: str) -> jvm.Jvm:
    if jit not in jvm.JITS:
        raise UsageError(f"--jit takes {' or '.join(jvm.JITS)}, not '{jit}'")
    if cpu in (None, profiles.HOST) and toolchain.host_is_riscv64():
        return jvm.Jvm(None, jit)
    if cpu == profiles.HOST:
        raise UsageError(f"--cpu {cpu} is for a riscv64 machine; here, choose one of {', '.join(profiles.NAMES)}")
    return jvm.Jvm(profiles.parse(profiles.DEFAULT if cpu is None else cpu), jit)


def _split_options(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    options: dict[str, str] = {}
    rest = list(arguments)
    while rest and rest[0].startswith("-"):
        name, equals, value = rest.pop(0).partition("=")
        if name in _HELP:
            options["--help"] = ""
        elif name == "--version":
            options[name] = ""
        elif name not in ("--cpu", "--jit"):
            raise UsageError(f"unknown option {name}; try rvcrypto --help")
        elif not equals and not rest:
            raise UsageError(f"{name} needs a value")
        else:
            options[name] = value if equals else rest.pop(0)
    return options, rest
