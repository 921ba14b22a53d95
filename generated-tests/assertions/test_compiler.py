"""What the compiler refuses or warns of in a test, and what it writes for a schema with and without some."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

from support.generator import Generator
from support.places import CASES
from support.processes import run

from .subjects import write_schema


def compiled(generator: Generator, folder: Path, test: str) -> tuple[int, str]:
    schema = write_schema(folder / "schema.xsd", [test])
    return generator.compile(schema, "--image", folder / "image")


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("doc('a.xml')", "the function doc() is not supported"),
        ("p:mine(1)", "the function p:mine() is not supported"),
        ("year(@day)", "the function year() is not supported"),
        ("count(n, s)", "count() with 2 arguments"),
        ("collection('a')", "collection() with 1 argument "),
        ("n treat as item()", "'treat as' is not supported"),
        ("matches(@t, s[1])", "matches() with a pattern or flags that are computed"),
        (r"matches(@t, '(a)\1')", "back-references are not supported"),
        ("matches(@t, '(a')", "missing ')'"),
        ("matches(@t, 'a', 'q')", "flags 'q'"),
        ("matches(@t, '(){99999999}')", "more than 65535 states"),
        ("tokenize(@t, 'a*')", "matches the empty string"),
        ("contains(@t, 'a', 'urn:swedish')", "a collation other than"),
        ("g[in-scope-prefixes(.) = 'p']", "in-scope-prefixes() of another node"),
        ("$nosuch", "there is no variable $nosuch"),
        ("@i instance of Numbers", "'Numbers' is no built-in atomic type"),
        ("@i cast as xs:NOTATION", "nothing can be cast to xs:NOTATION"),
        ("(" * 70 + "1" + ")" * 70, "nest too deeply"),
        ("1" + " + 1" * 250, "nest too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_it_names_what_it_cannot_enforce(generator: Generator, tmp_path: Path, test: str, words: str) -> None:
    status, messages = compiled(generator, tmp_path, test)
    assert (status, words in messages, "schema.xsd:1:" in messages) == (1, True, True), messages


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("not(g/m)", "reads 'm', which the schema does not allow there"),
        ("@dai", "did you mean 'day'"),
        ("p:n", "'n' needs a prefix, or xpathDefaultNamespace"),
        ("//n", "starts with /"),
        ("(g | d)/n and mixed/any/@thing and .//deep and n/following-sibling::s", ""),
    ],
)
def test_it_warns_of_paths_that_find_nothing(generator: Generator, tmp_path: Path, test: str, words: str) -> None:
    status, messages = compiled(generator, tmp_path, test)
    assert (status, words in messages, "warning" in messages) == (0, True, bool(words)), messages


def test_a_test_stays_text_in_c(generator: Generator, builder, tmp_path: Path) -> None:
    test = "@t = '*/ \"??/ %s %n \\'"
    schema = tmp_path / "schema.xsd"
    schema.write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="e"><complexType><attribute name="t"/>'
        f"<assert test={quoteattr(test)}/></complexType></element></schema>"
    )
    (tmp_path / "e.xml").write_text('<e t="%s&#10;"/>')
    message = run(builder.checker(generator.parser(schema)), tmp_path / "e.xml", status=1).stderr
    assert f'<e> fails the assertion "{test}" (schema.xsd:1), with @t = "%s\\n"' in message


@pytest.mark.parametrize(("folder", "has_tests"), [("assertions", True), ("keys", False)])
def test_only_a_schema_with_tests_gets_the_evaluator(
    generator: Generator, tmp_path: Path, folder: str, has_tests: bool
) -> None:
    directory = generator.write(tmp_path / "out", CASES / folder / "schema.xsd", "--xsd", "1.1", "--main")
    assert (directory / "xs_xpath.c").exists() == has_tests
    run("tcc", *directory.glob("*.c"), "-o", tmp_path / "check")
