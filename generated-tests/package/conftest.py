"""The package as its wheel has it, a schema with a bit of everything, and the command."""

import importlib
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import pytest

from adoption.shell import ROOT, Shell
from package.feeds import FEED_SCHEMA
from package.wheel import copy_of_wheel, unpack


@pytest.fixture(scope="session")
def wheel(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return copy_of_wheel(tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="session")
def xscream(wheel: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[ModuleType]:
    """The processes that a test starts find it too."""
    site = unpack(wheel, tmp_path_factory.mktemp("site"))
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        patch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        patch.setenv("XSCREAM_CACHE", str(tmp_path_factory.mktemp("images")))
        yield importlib.import_module("xscream")


@pytest.fixture(scope="session")
def load(xscream, generator, tmp_path_factory: pytest.TempPathFactory):
    """Compiles in the tests' own JVM, which is running already."""
    folder = tmp_path_factory.mktemp("loaded")

    def load_schema(*arguments):
        if arguments and str(arguments[0]).startswith("<"):
            text = f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{arguments[0]}</xs:schema>'
            (folder / "given.xsd").write_text(text, encoding="utf-8")
            arguments = [folder / "given.xsd", *arguments[1:]]
        status, messages = generator.compile(*arguments, "--image", folder / "image")
        assert status == 0, messages
        return xscream.Schema.load(folder / "image")

    return load_schema


@pytest.fixture(scope="session")
def schema(load):
    return load(FEED_SCHEMA)


@pytest.fixture
def command(schema, tmp_path: Path):
    """Runs xscream in an empty folder with the image of that schema, and checks its status."""
    schema.save(tmp_path / "feed.xsi")

    def run_command(verb, *words, status=0, **more):
        line = [sys.executable, "-m", "xscream", verb, "-s", "feed.xsi", *words]
        done = subprocess.run(
            line, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=600, check=False, **more
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run_command


@pytest.fixture
def shell(xscream, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), str(ROOT / "bin"), os.environ["PATH"]])
    user = Shell(tmp_path, os.environ | {"PATH": path})
    script = tmp_path / "tools" / "xscream"
    script.write_text('#!/bin/sh\nexec python -m xscream "$@"\n')
    script.chmod(0o755)
    user.compile_with("tcc")
    user.copy_examples()
    return user
