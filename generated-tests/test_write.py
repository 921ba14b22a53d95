"""Writing XML: from structs made by hand, from a parser's results, and to files that must stay whole."""

import re
import resource
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from differential.judge import Judge
from support.builder import SANITIZED, STRICT, TCC, Builder
from support.generator import Generator
from support.places import GENERATE_WORKLOAD, PROGRAMS, REAL, WORKLOADS, needs_shared
from support.processes import run

SCHEMA = PROGRAMS / "writing.xsd"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
VALID = '<log xmlns="urn:w"><batch>{}</batch><total>0</total></log>'
SAMPLES = "<sample>1.5</sample>" * 100_000


@pytest.fixture(params=["objects", "sax"])
def checker(request: pytest.FixtureRequest, generator: Generator, builder: Builder) -> Path:
    return builder.checker(generator.parser(SCHEMA, mode=request.param))


def saved(folder: Path, text: str, name: str = "in.xml") -> Path:
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_structs_made_by_hand(generator: Generator, builder: Builder) -> None:
    run(builder.program(SANITIZED, [generator.parser(SCHEMA)], PROGRAMS / "writing.c", *STRICT))


@needs_shared
def test_a_payment_is_valid_for_xerces_and_a_bad_one_leaves_the_file(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    schema = REAL / "pain001/schema/pain.001.001.09.xsd"
    program = builder.program(TCC, [generator.parser(schema, name="pain", direct=False)], PROGRAMS / "pain.c")
    file = tmp_path / "payment.xml"
    run(program, file, "FR1420041010050500013M02606")
    with Judge() as judge:
        assert not judge.load([schema])["errors"]
        assert judge.verdict(file) == {"errors": [], "failure": None, "root": None}
    assert ElementTree.parse(file).findtext(".//{*}EndToEndId") == "R&D <7>"
    assert ElementTree.parse(file).findtext(".//{*}InstdAmt") == "19.99"

    before = file.read_bytes()
    assert (
        "at /Document/CstmrCdtTrfInitn/PmtInf[1]/CdtTrfTxInf[1]/CdtrAcct/Id/IBAN"
        in run(program, file, "?", status=1).stderr
    )
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("workload", ["orders", "articles", "track"])
@pytest.mark.parametrize("layout", [[], ["--indent"]])
def test_the_plain_path_writes_what_the_walker_does(
    generator: Generator, builder: Builder, tmp_path: Path, workload: str, layout: list[str]
) -> None:
    """A declaration is an extra, which leaves its element to the walker."""
    program = builder.checker(generator.parser(WORKLOADS / f"{workload}.xsd"))
    text = run(GENERATE_WORKLOAD, workload, "--size", "100K").stdout

    extra = ' xmlns:unused="urn:unused"'
    plain = run(program, "--xml", *layout, saved(tmp_path, text)).stdout
    walked = run(program, "--xml", *layout, saved(tmp_path, re.sub(r"<[\w:]+", rf"\g<0>{extra}", text))).stdout
    assert extra in walked
    assert walked.replace(extra, "") == plain


def test_events_keep_the_whole_data_model(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    text = DECLARATION + (
        '<!-- first -->\n<?style href="a"?>\n<a xmlns="urn:a" xmlns:b="urn:b" b:c="b:d" xml:lang="en">\n'
        ' <e xmlns="">1.50<!--in-->&amp;&#13;</e><b:f/> é <?empty?><g xmlns:b="urn:c"><b:f> </b:f></g></a>\n'
        "<!--last-->\n"
    )
    program = builder.checker(generator.parser("--any", mode="sax"))
    run(program, "--binary", tmp_path / "out.xsb", saved(tmp_path, text))
    assert run(program, "--xml", tmp_path / "in.xml").stdout == text
    assert run(program, "--xml", tmp_path / "out.xsb").stdout == text


def test_prefixes_in_text_survive_a_tree_without_a_schema(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    shape = '<w:shape xmlns:w="urn:w" xmlns="urn:w" xsi:type="Circle" r="1"/>'
    own = '<shape xmlns="urn:w" xsi:type="Circle" r="1"/>'
    root = '<p:log xmlns:p="urn:w" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><p:batch>'
    document = saved(
        tmp_path, f"{root}<p:entry>{shape}</p:entry><p:entry>{own}</p:entry></p:batch><p:total>0</p:total></p:log>"
    )
    tree, typed = (builder.checker(generator.parser(source)) for source in ("--any", SCHEMA))
    run(tree, "--binary", tmp_path / "out.xsb", document)
    for written in (tmp_path / "out.xsb", saved(tmp_path, run(tree, "--xml", document).stdout, "out.xml")):
        assert run(typed, "--json", written).stdout == run(typed, "--json", document).stdout


def test_a_comment_brings_no_indentation_into_a_nil_element(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    nil = '<next xmlns:i="http://www.w3.org/2001/XMLSchema-instance" i:nil="1"><!--why--></next>'
    document = saved(tmp_path, VALID.format(f"<entry>{nil}</entry>"))
    assert (
        f"\n      {nil}\n"
        in run(builder.checker(generator.parser(SCHEMA, mode="sax")), "--xml", "--indent", document).stdout
    )


@pytest.mark.parametrize("mode", ["objects", "sax"])
def test_the_split_keeps_declarations(generator: Generator, builder: Builder, tmp_path: Path, mode: str) -> None:
    entries = (
        f'<entry xmlns:q="urn:{n % 7}" id="e{n}"><code>+{n:05}</code><kind>q:a</kind></entry>' for n in range(3000)
    )
    document = saved(tmp_path, VALID.format("".join(entries)))
    program = builder.checker(generator.parser(SCHEMA, "--parallel", mode=mode))
    split = run(program, "--xml", "--stats", "--threads", "3", "--chunk-size", "20000", document)
    assert split.stdout == DECLARATION + document.read_text() + "\n"
    assert float(split.stderr.split("adopted: ")[1].split("%")[0]) > 50


def test_a_file_is_replaced_whole_or_not_at_all(checker: Path, tmp_path: Path) -> None:
    target, link = saved(tmp_path, "old", "out.xsb"), tmp_path / "link.xsb"
    target.chmod(0o640)
    link.symlink_to(target)
    document = saved(tmp_path, VALID.format(SAMPLES * 2 + "<sample>x</sample>"))
    run(checker, "--binary", link, document, status=1)
    run(checker, "--binary", link, "--all-errors", document, status=1)
    assert target.read_text() == "old"

    saved(tmp_path, VALID.format(SAMPLES))
    full = subprocess.run(
        ["sh", "-c", 'trap "" XFSZ; exec "$@"', "sh", checker, "--binary", link, document],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (full.returncode, full.stderr) == (2, f"{link}: error: cannot write the file: File too large\n")
    assert target.read_text() == "old"

    run(checker, "--binary", link, document)
    run(checker, target)
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640
    assert {path.name for path in tmp_path.iterdir()} == {"in.xml", "link.xsb", "out.xsb"}


def test_output_that_cannot_be_written_is_reported(checker: Path, tmp_path: Path) -> None:
    document = saved(tmp_path, VALID.format(""))
    assert "cannot create the file" in run(checker, "--binary", tmp_path / "no/out.xsb", document, status=2).stderr
    assert "No space left" in run(checker, "--binary", "/dev/full", document, status=2).stderr
    to_full_disk = run("sh", "-c", '"$@" >/dev/full', "sh", checker, "--xml", document, status=2)
    assert to_full_disk.stderr.count("No space left") == 1


def test_runs_of_documents_pass_through_both_forms(checker: Path, tmp_path: Path) -> None:
    documents = [VALID.format(f"<sample>{number}</sample>") for number in range(3)]
    script = '"$1" --many-documents --binary - "$2" | "$1" --many-documents --feed 5 --xml -'
    written = run("sh", "-c", script, "sh", checker, saved(tmp_path, "".join(documents))).stdout
    assert written == "".join(f"{DECLARATION}{document}\n" for document in documents)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--indent"], "needs --xml"),
        (["--xml", "--binary", "out"], "cannot go with --binary"),
        (["--xml", "--json"], "cannot share standard output"),
        (["--xml", "--records", "entry"], "cannot go with --records"),
        (["--binary", "out", "another.xml"], "writes one document to a file"),
        (["--binary="], "needs a file"),
    ],
)
def test_outputs_that_clash_are_refused(
    generator: Generator, builder: Builder, options: list[str], message: str
) -> None:
    assert message in run(builder.checker(generator.parser(SCHEMA)), *options, "in.xml", status=2).stderr
