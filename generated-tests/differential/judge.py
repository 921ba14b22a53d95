"""Xerces-J's verdicts, and its typed view of valid documents: the post-schema-validation infoset."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypedDict

from .service import COMPILER, ROOT, Service

# Debian's libicu4j-4.4-java, with which Xerces-J evaluates assertions.
ICU = Path("/usr/share/java/com.ibm.icu-4.4.jar")


class Atom(TypedDict):
    kind: str  # the primitive type; the g* types count as "date", and QName and anyURI as "string"
    text: str


Value = Atom | list[Atom]


class Named(TypedDict):
    namespace: str
    local: str


class Attribute(Named):
    text: str
    value: Value | None
    declared: bool  # by the element's type, rather than let in by a wildcard


class Element(Named):
    attributes: list[Attribute]
    content: list[Element | str]
    variety: Literal["simple", "mixed", "elements"]
    value: Value | None  # None if it is nil, too
    declared: bool
    retyped: bool  # xsi:type names another type than the declared one
    unordered: bool


class Ruling(TypedDict):
    errors: list[str]
    failure: str | None  # Xerces-J itself broke down
    root: Element | None


class Judge(Service):
    def __init__(self) -> None:
        # The compiler's jar holds an unchanged Xerces-J.
        subprocess.run([COMPILER, "--version"], check=True, stdout=subprocess.DEVNULL)
        jar = ROOT / "build" / "launcher" / "xscream-compiler.jar"
        java = Path(home, "bin", "java") if (home := os.environ.get("JAVA_HOME")) else "java"
        options = ("-Xmx512m", "-Xlog:disable", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Duser.language=en")
        super().__init__(java, *options, "-cp", f"{jar}{os.pathsep}{ICU}", Path(__file__).with_name("Judge.java"))

    def load(self, schemas: Sequence[Path], catalog: Path | None = None, *, as_xsd11: bool = False) -> Ruling:
        """Judges a schema, and keeps it for the documents that follow."""
        ruling: Ruling = json.loads(self.ask("schema11" if as_xsd11 else "schema", catalog or "", *schemas))
        return ruling

    def validate(self, document: Path) -> Ruling:
        ruling: Ruling = json.loads(self.ask("document", document))
        return ruling

    def verdict(self, document: Path) -> Ruling:
        """The same without the root, which takes most of the time."""
        ruling: Ruling = json.loads(self.ask("verdict", document))
        return ruling
