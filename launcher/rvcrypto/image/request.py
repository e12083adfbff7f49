# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What the user asks to have built: the command line, on top of the options that the class path brings."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rvcrypto import argfile
from rvcrypto.console import LaunchError, UsageError
from rvcrypto.image import class_path, isa, options

_CONFIGURATION_FILES = {
    "reachability-metadata.json": "ReachabilityMetadataResources",
    "reflect-config.json": "ReflectionConfigurationResources",
    "resource-config.json": "ResourceConfigurationResources",
    "jni-config.json": "JNIConfigurationResources",
    "proxy-config.json": "DynamicProxyConfigurationResources",
    "serialization-config.json": "SerializationConfigurationResources",
    "serialization-deny-config.json": "SerializationDenyConfigurationResources",
    "predefined-classes-config.json": "PredefinedClassesConfigurationResources",
}
_MARCH = "-Drvcrypto.march="
_CLASS_PATH = ("-cp", "-classpath", "--class-path")
_MODULE_ACCESS = ("--add-exports", "--add-opens", "--add-reads", "--enable-native-access")
# The value of each is the next word. That of a long one may follow an = instead.
_TWO_WORDS = (*_CLASS_PATH, *_MODULE_ACCESS, "-jar", "-o", "--add-modules", "--exclude-config")


@dataclass
class Request:
    class_path: list[Path]
    main_class: str
    executable: Path
    builder_options: list[str]
    jvm_options: list[str]
    verbose: bool
    dry_run: bool

    @property
    def march(self) -> str:
        """The last one counts, as it does in the builder's JVM."""
        return [isa.DEFAULT_MARCH, *(option.removeprefix(_MARCH) for option in self.jvm_options if option.startswith(_MARCH))][-1]


@dataclass
class _Arguments:
    """One source's arguments, sorted by kind."""

    origin: str
    entries: list[str] = field(default_factory=list)
    jar: Path | None = None
    plain_words: list[str] = field(default_factory=list)
    # By -H:Class, -H:Name and -H:Path, which the driver must know of.
    names: dict[str, str] = field(default_factory=dict)
    exclusions: list[tuple[re.Pattern[str], re.Pattern[str]]] = field(default_factory=list)
    builder_options: list[str] = field(default_factory=list)
    jvm_options: list[str] = field(default_factory=list)
    switches: set[str] = field(default_factory=set)

    def read(self, arguments: list[str]) -> "_Arguments":
        words = iter(arguments)
        for word in words:
            name, equals, value = word.partition("=")
            if word in _TWO_WORDS:
                self._with_value(word, _next_value(word, words), words)
            elif equals and name in _TWO_WORDS and name.startswith("--"):
                self._with_value(name, value, words)
            elif equals and name in ("-H:Class", "-H:Name", "-H:Path"):
                self.names[name.removeprefix("-H:")] = value
            elif equals and name == "-march":
                # The back end reads it, and refuses a wrong one as the builder starts.
                self.jvm_options += [_MARCH + value, f"-Drvcrypto.march.implied={','.join(isa.of_base(value))}"]
            elif word in ("--verbose", "--dry-run"):
                self.switches.add(word)
            elif word.startswith(("-D", "-J-")) or word == "--enable-preview":
                self.jvm_options.append(word.removeprefix("-J"))
            elif word.startswith("-"):
                self.builder_options += options.for_the_builder(word, self.origin)
            elif word:
                self.plain_words.append(word)
        return self

    def _with_value(self, name: str, value: str, words: Iterator[str]) -> None:
        if name in _CLASS_PATH:
            self.entries += value.split(os.pathsep)
        elif name in _MODULE_ACCESS:
            self.builder_options += options.for_the_builder(f"{name}={value}", self.origin)
        elif name == "-jar":
            self.jar = Path(value)
        elif name == "-o":
            self.names["Name"] = value
        elif name == "--add-modules":
            self.jvm_options += [f"--add-modules={value}", f"-Dsvm.modulesupport.addedModules={value}"]
        else:
            try:
                self.exclusions.append((re.compile(_from_java(value)), re.compile(_from_java(_next_value(name, words)))))
            except re.error as error:
                raise UsageError(f"{name} takes two regular expressions: {error}") from error

    def excludes(self, resource: class_path.Resource) -> bool:
        return any(jar.search(str(resource.container)) and name.search(f"/{resource.name}") for jar, name in self.exclusions)


def parse(arguments: list[str]) -> Request:
    typed = _Arguments(options.FROM_THE_USER).read(argfile.expand(arguments))
    if typed.jar and not typed.jar.is_file():
        raise LaunchError(f"{typed.jar} is not a file")
    entries = class_path.resolve([*([str(typed.jar)] if typed.jar else []), *typed.entries] or ["."])
    resources = [resource for entry in entries for resource in class_path.metadata(entry) if not typed.excludes(resource)]
    # Where options disagree the last one wins, so the user's come last.
    sources = [*(_properties(each) for each in resources if posixpath.basename(each.name) == "native-image.properties"), typed]
    main_class, executable = _names(typed, {name: value for source in sources for name, value in source.names.items()})
    if executable in entries or executable.is_dir():
        raise LaunchError(f"{executable} is {'a folder' if executable.is_dir() else 'on the class path'}; name the executable with -o")
    builder_options = [*_configuration(resources), *(option for source in sources for option in source.builder_options)]
    jvm_options = [option for source in sources for option in source.jvm_options]
    return Request(entries, main_class, executable, builder_options, jvm_options, "--verbose" in typed.switches, "--dry-run" in typed.switches)


def _names(typed: _Arguments, names: dict[str, str]) -> tuple[str, Path]:
    """The plain words are the main class, unless -jar or -H:Class gives it, and then the executable's name."""
    words = list(typed.plain_words)
    for word in words:
        # Such as a dash or a quote that a word processor has changed, or a java argfile's @ inside another.
        if not re.match(r"[\w$./~]", word):
            raise UsageError(f"'{word}' is neither an option nor a name; options begin with a plain -")
    main_class = names.get("Class")
    if typed.jar and "Class" not in typed.names:
        main_class = class_path.manifest(typed.jar).get("main-class") or main_class
        if not main_class:
            raise LaunchError(f"{typed.jar} has no Main-Class in its manifest; give it with -cp, and name the main class")
    elif words and "Class" not in typed.names:
        main_class = words.pop(0)
    if not main_class:
        raise UsageError("name a main class, or a jar with -jar; try rvcrypto native-image --help")
    if main_class.endswith((".jar", ".java", ".class")):
        raise UsageError(f"{main_class} is a file, where the name of a main class belongs; a jar follows -jar or -cp")
    if len(words) > ("Name" not in typed.names):
        raise UsageError(f"cannot make sense of '{words[-1]}', after the main class and the executable's name")
    name = words[0] if words else names.get("Name", typed.jar.stem if typed.jar else main_class.lower())
    if not name or name.endswith("/"):
        raise UsageError(f"'{name}' is no name for an executable")
    executable = Path(names.get("Path", "."), name)
    return main_class.replace("/", "."), executable.parent.resolve() / executable.name


def _properties(resource: class_path.Resource) -> _Arguments:
    entries = argfile.properties(resource.read())
    words = [*(f"-J{option}" for option in entries.get("JavaArgs", "").split()), *entries.get("Args", "").split()]
    if "ImageName" in entries:
        words += ["-o", entries["ImageName"].strip()]
    try:
        source = _Arguments(resource.uri).read([word.replace("${.}", posixpath.dirname(resource.name)) for word in words])
        if source.plain_words or source.jar or source.entries or source.exclusions:
            raise UsageError("the class path, --exclude-config and a plain name belong on the command line")
    except UsageError as error:
        raise UsageError(f"{resource}: {error}; --exclude-config leaves the file out") from error
    return source


def _configuration(resources: list[class_path.Resource]) -> list[str]:
    """The builder reads a name from every entry that has it, so each is given once."""
    kinds = {resource.name: _CONFIGURATION_FILES.get(posixpath.basename(resource.name)) for resource in resources}
    return [options.with_origin(f"-H:{kind}={name}", options.FROM_THE_DRIVER) for name, kind in kinds.items() if kind]


def _next_value(option: str, words: Iterator[str]) -> str:
    value = next(words, None)
    if value is None or value.startswith("-"):
        raise UsageError(f"{option} needs a value")
    return value


def _from_java(pattern: str) -> str:
    r"""Build tools quote a jar's path with \Q and \E, which Python lacks."""
    return re.sub(r"\\Q(.*?)(?:\\E|$)", lambda quoted: re.escape(quoted[1]), pattern)
