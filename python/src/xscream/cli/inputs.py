"""Finds the documents under the paths of a command line."""

import io
import os
import sys
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from .._sources import USUAL_NAMES, Document, file_document, is_wanted, is_zip, members
from .terminal import counted, say


@dataclass
class Inputs:
    patterns: Sequence[str]
    documents: list[Document] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    failures: list[OSError] = field(default_factory=list)

    def add_file(self, path: Path) -> None:
        try:
            if is_zip(path):
                documents, others = members(str(path), partial(_open_archive, path), self.patterns)
                self.documents += documents
                self.left_out += others
            else:
                self.documents.append(file_document(path))
        except OSError as error:
            self.failures.append(error)

    def add_folder(self, folder: Path) -> None:
        for path in self._walk(folder):
            if is_wanted(path.name, [*self.patterns, "*.zip"]):
                self.add_file(path)
            else:
                self.left_out.append(str(path))

    def _walk(self, top: Path) -> Iterator[Path]:
        """A link to a folder is not followed, and so is among the files that are left out."""
        for folder, folders, files in os.walk(top, onerror=self.failures.append):
            folders.sort()
            links = [name for name in folders if Path(folder, name).is_symlink()]
            yield from (Path(folder, name) for name in sorted(files + links))


@lru_cache(maxsize=64)
def _open_archive(path: Path) -> zipfile.ZipFile:
    """Its list of members is read once, but thousands of archives cannot all stay open."""
    return zipfile.ZipFile(path)


def find_inputs(paths: Sequence[str], patterns: Sequence[str] | None) -> Inputs:
    """Says what it leaves out. A path that has no document is a failure."""
    inputs = Inputs(patterns or USUAL_NAMES)
    wanted = " or ".join(inputs.patterns)
    for name in paths:
        before = len(inputs.documents) + len(inputs.failures)
        if name == "-":
            inputs.documents.append(Document("-", lambda: io.FileIO(sys.stdin.fileno(), closefd=False)))
        elif Path(name).is_dir():
            inputs.add_folder(Path(name))
        else:
            inputs.add_file(Path(name))
        if len(inputs.documents) + len(inputs.failures) == before:
            inputs.failures.append(OSError(f"{name}: it has no file named {wanted}; --include takes other names"))
    if inputs.left_out:
        say(f"left out {counted(len(inputs.left_out), 'file')} not named {wanted}, such as {inputs.left_out[0]}")
    return inputs
