"""The files, the compiler flags and the containers that a parser meets."""

import json
import os
import re
import stat
import struct
import subprocess
import time
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, TCC, Builder, Toolchain
from support.generator import Generator
from support.places import PROGRAMS
from support.processes import run

FAST_MATH = Toolchain("fast-math", ("gcc", "-O1", "-ffast-math"))


@pytest.fixture
def converter(builder: Builder, generator: Generator, tmp_path: Path) -> Path:
    (tmp_path / "in.xml").write_text("<a>text</a>")
    return builder.checker(generator.parser("--any"))


def convert(converter: Path, folder: Path, target: str, status: int = 0) -> str:
    return run(converter, "--binary", target, "in.xml", cwd=folder, status=status).stderr


@pytest.mark.parametrize("target", ["/dev/fd/3", "/dev/stdout"])
def test_a_descriptor_is_appended_to(converter: Path, tmp_path: Path, target: str) -> None:
    convert(converter, tmp_path, "plain")
    run("sh", "-c", f'echo earlier >log; "$0" --binary {target} in.xml >>log 3>&1', converter, cwd=tmp_path)
    assert (tmp_path / "log").read_bytes() == b"earlier\n" + (tmp_path / "plain").read_bytes()


def test_links_stay_links(converter: Path, tmp_path: Path) -> None:
    (tmp_path / "sub").mkdir()
    (tmp_path / "first").symlink_to("sub/second")
    (tmp_path / "sub" / "second").symlink_to("n" * 255)
    convert(converter, tmp_path, "first")
    assert (tmp_path / "first").is_symlink()
    assert b"text" in (tmp_path / "sub" / ("n" * 255)).read_bytes()
    (tmp_path / "loop").symlink_to("loop")
    assert "cannot create the file" in convert(converter, tmp_path, "loop", status=2)


def test_draft_and_file_have_the_old_owner_and_mode(converter: Path, tmp_path: Path) -> None:
    target = tmp_path / "secret"
    target.touch()
    if os.geteuid() == 0:
        os.chown(target, 1234, 5678)
    target.chmod(0o2640)

    def access(path: Path) -> tuple[int, int, int]:
        status = path.stat()
        return status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)

    old = access(target)
    with subprocess.Popen([converter, "--binary", target, "-"], stdin=subprocess.PIPE) as writer:
        while writer.poll() is None and not (drafts := list(tmp_path.glob("*.tmp"))):
            time.sleep(0.001)
        assert access(drafts[0])[2] & ~old[2] == 0
        writer.stdin.write(b"<a/>")
    assert (writer.returncode, access(target)) == (0, old)


def test_an_access_list_is_kept(converter: Path, tmp_path: Path) -> None:
    """Without its list, the mask of this file would become the right of its group."""
    nobody = 2**32 - 1
    entries = [(1, 6, nobody), (2, 4, 1234), (4, 0, nobody), (16, 4, nobody), (32, 0, nobody)]
    access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    (tmp_path / "listed").touch()
    try:
        os.setxattr(tmp_path / "listed", "system.posix_acl_access", access_list)
    except (AttributeError, OSError):
        pytest.skip("skipped: this file system has no access lists")
    convert(converter, tmp_path, "listed")
    assert os.getxattr(tmp_path / "listed", "system.posix_acl_access") == access_list


def test_a_writer_forgets_namespaces_that_have_ended(builder: Builder, generator: Generator) -> None:
    run(builder.program(SANITIZED, [generator.parser("--any", mode="sax")], PROGRAMS / "namespace_growth.c", *STRICT))


@pytest.mark.whole_only
def test_fast_math_changes_nothing(builder: Builder, generator: Generator, tmp_path: Path) -> None:
    facets = [("minInclusive", "0"), ("minExclusive", "0"), ("maxInclusive", "100"), ("enumeration", "NaN")]
    facets += [("minInclusive", "1e-40"), ("minInclusive", "1e-320"), ("maxExclusive", "INF"), ("enumeration", "0")]
    types = [f'base="{base}"><{facet} value="{value}"/' for base in ("float", "double") for facet, value in facets]
    fields = "".join(
        f'<element name="v{number}"><simpleType><restriction {type_}></restriction></simpleType></element>'
        for number, type_ in enumerate(types)
    )
    (tmp_path / "s.xsd").write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType>'
        f'<choice maxOccurs="unbounded">{fields}<element name="key" type="double"/></choice></complexType></element>'
        '<element name="keys"><complexType><sequence><element name="key" type="double" maxOccurs="99"/></sequence>'
        '</complexType><unique name="u"><selector xpath="key"/><field xpath="."/></unique></element></schema>'
    )
    values = ["NaN", "INF", "-INF", "0", "-0", "1e-41", "-1e-41", "1e-321", "-1e-321", "0.3", "123456.789"]
    names = [*(f"v{number}" for number in range(len(types))), "key"]
    cases = "".join(f"<r><{name}>{value}</{name}></r>\n" for name in names for value in values)
    (tmp_path / "all.xml").write_text(cases + "<keys>" + "".join(f"<key>{value}</key>" for value in values) + "</keys>")

    # Without the facets the same values can be written, and then be read natively with them.
    (tmp_path / "loose.xsd").write_text(
        re.sub(r"<(min|max|enum)\w+ value[^>]*>|<unique.*</unique>", "", (tmp_path / "s.xsd").read_text())
    )
    loose = builder.checker(generator.parser(tmp_path / "loose.xsd"))
    run("sh", "-c", '"$0" --many-documents --binary - all.xml >all.xsb', loose, cwd=tmp_path)

    def results(toolchain: Toolchain) -> tuple[list[object], str]:
        checker = builder.checker(generator.parser(tmp_path / "s.xsd"), toolchain)
        result = run(
            checker, "--many-documents", "--all-errors", "--json", "all.xml", "all.xsb", cwd=tmp_path, status=1
        )
        return [json.loads(line) for line in result.stdout.splitlines()], result.stderr

    assert results(FAST_MATH) == results(TCC)


@pytest.mark.parametrize(
    ("groups", "settings", "cores"),
    [
        ("0::/a/b", {"a/cpu.max": "250000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("0::/hidden", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "9900000 100000"}, 8),
        ("5:cpuset:/\n4:cpu,cpuacct:/a", {"cpu/a/cpu.cfs_quota_us": "200000", "cpu/a/cpu.cfs_period_us": "100000"}, 2),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_threads_keep_to_a_quota(builder: Builder, tmp_path: Path, groups: str, settings: dict, cores: int) -> None:
    for name, text in (settings | {"list": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    program = builder.program(TCC, [], PROGRAMS / "quota.c")
    assert int(run(program, "8", tmp_path / "list", tmp_path).stdout) == cores
