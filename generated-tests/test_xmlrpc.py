"""The client and the server of `examples/xmlrpc` talk to Python's, and to each other, on loopback."""

import http.client
import math
import socket
import subprocess
import threading
import xmlrpc.client
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from xml.etree import ElementTree
from xmlrpc.server import SimpleXMLRPCServer

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.generator import Generator
from support.places import ROOT
from support.processes import run

POSITIONAL = "-Wno-missing-field-initializers"  # its initializers rightly leave out the private member
EXAMPLE = ROOT / "examples" / "xmlrpc"
SCHEMAS = ROOT / "schemas" / "xmlrpc"
RELEASED = ROOT / "generated-tests" / "adoption" / "released" / "xmlrpc"
LOOPBACK = "127.0.0.1"

NUMBERS = [0, -(2**31), 2**31 - 1, True, False, 0.1, -0.0, 5e-324, 1.7976931348623157e308]
TEXTS = ["", " ", "a < b && ]]> \"'\n\t", "größe 量 😀", b"", "bytes ÿ".encode()]
SCALARS = [*NUMBERS, *TEXTS, datetime(2026, 12, 25, 17, 30, 59), None]
VALUES = [*SCALARS, [], {}, SCALARS, {"": [[], [[1]]], "<&>": {"deep": {"er": None}}}]


def words(value: object) -> list[str]:
    """The client's notation."""
    match value:
        case None:
            return ["nil"]
        case bool():
            return [str(value).lower()]
        case list():
            return ["[", *(word for item in value for word in words(item)), "]"]
        case dict():
            return ["{", *(word for name, item in value.items() for word in (name, *words(item))), "}"]
        case datetime():
            return [f"t:{value:%Y%m%dT%H:%M:%S}"]
        case bytes():
            return [f"b:{value.decode()}"]
    return [f"{ {int: 'i', float: 'd', str: 's'}[type(value)] }:{value}"]


def result(response: str | bytes) -> object:
    (value,), _ = xmlrpc.client.loads(response, use_builtin_types=True)
    return value


def assert_same(found: object, expected: object) -> None:
    assert repr(found) == repr(expected)  # == would take 1 for True, and 0.0 for -0.0


def build(generator: Generator, builder: Builder, *sources: str) -> Path:
    parser = generator.parser(SCHEMAS / "xmlrpc.xsd", "--root", "methodCall", "--root", "methodResponse", name="rpc")
    return builder.program(
        SANITIZED, [parser], *(EXAMPLE / name for name in (*sources, "http.c", "values.c")), *STRICT, POSITIONAL
    )


@pytest.fixture(scope="module")
def client(generator: Generator, builder: Builder) -> Path:
    return build(generator, builder, "client.c", "words.c")


@pytest.fixture(scope="module")
def our_port(generator: Generator, builder: Builder) -> Iterator[str]:
    """The server must outlive every test, and then end without a leak."""
    with subprocess.Popen([build(generator, builder, "server.c")], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = str(int(server.stdout.readline()))
            yield port
            assert proxy(port).quit() is True
            assert server.wait(60) == 0
        finally:
            server.kill()


def proxy(port: str) -> xmlrpc.client.ServerProxy:
    return xmlrpc.client.ServerProxy(f"http://{LOOPBACK}:{port}", allow_none=True, use_builtin_types=True)


def post(port: str, body: str) -> bytes:
    with closing(http.client.HTTPConnection(LOOPBACK, int(port), timeout=60)) as connection:
        connection.request("POST", "/RPC2", body.encode())
        return connection.getresponse().read()


def echo_call(content: str) -> str:
    return xmlrpc.client.dumps((None,), "echo", allow_none=True).replace("<nil/>", content)


@pytest.fixture(scope="module")
def python_port() -> Iterator[str]:
    def fail() -> None:
        raise xmlrpc.client.Fault(42, "not <today>")

    with SimpleXMLRPCServer((LOOPBACK, 0), logRequests=False, allow_none=True, use_builtin_types=True) as server:
        server.register_function(lambda value: value, "echo")
        server.register_function(lambda *values: repr(values), "describe")
        server.register_function(fail)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield str(server.server_address[1])
        server.shutdown()


def test_our_client_sends_every_type_to_python(client: Path, python_port: str) -> None:
    parameters = [word for value in VALUES for word in words(value)]
    assert result(run(client, python_port, "describe", *parameters, f"l:{2**40}").stdout) == repr((*VALUES, 2**40))
    assert result(run(client, python_port, "describe", "s:a\r\nb").stdout) == repr(("a\r\nb",))
    assert result(run(client, python_port, "describe").stdout) == "()"


def test_the_released_client_works_with_its_schema(generator: Generator, builder: Builder, python_port: str) -> None:
    """In that schema a <double> is an xs:double alone, and so its field has another type than today's example uses."""
    parser = generator.parser(RELEASED / "xmlrpc.xsd", name="rpc", direct=False)
    sources = [RELEASED / "words.c", *(EXAMPLE / name for name in ("client.c", "http.c", "values.c"))]
    released = builder.program(SANITIZED, [parser], *sources, f"-I{EXAMPLE}", *STRICT, POSITIONAL)
    assert_same(result(run(released, python_port, "echo", *words(VALUES)).stdout), VALUES)


def test_our_client_reads_every_type_from_python(client: Path, python_port: str) -> None:
    assert_same(result(run(client, python_port, "echo", *words(VALUES)).stdout), VALUES)


def test_our_client_reports_a_fault(client: Path, python_port: str) -> None:
    assert run(client, python_port, "fail", status=1).stderr == "fault 42: not <today>\n"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["no such name"], "/methodCall/methodName"),
        (["echo", "t:noon"], "/value/dateTime.iso8601"),
        (["echo", "s:\x01"], "/value/string"),
        *((["echo", *bad.split()], "usage") for bad in ("[ i:1", "{ name", "i:2147483648", "packed[ x ]", "7")),
    ],
)
def test_our_client_sends_nothing_invalid(client: Path, python_port: str, arguments: list[str], complaint: str) -> None:
    assert complaint in run(client, python_port, *arguments, status=2).stderr


def test_python_gets_every_type_back_from_our_server(our_port: str) -> None:
    for value in [*VALUES, bytes(range(256)) * 300]:
        assert_same(proxy(our_port).echo(value), value)


def test_python_calls_our_methods(our_port: str) -> None:
    numbers = [21 * (n * n % 9973 - 5000) for n in range(5000)]
    assert proxy(our_port).reverse(numbers) == numbers[::-1]
    assert proxy(our_port).reverse([]) == []
    assert proxy(our_port).gcd(numbers) == math.gcd(*numbers)
    assert proxy(our_port).gcd([-(2**31)]) == 2**31


@pytest.mark.parametrize(("content", "value"), [(" bare ", " bare "), ("", ""), ("\n <i4>+7</i4>\n", 7)])
def test_our_server_reads_what_python_never_sends(our_port: str, content: str, value: object) -> None:
    assert_same(result(post(our_port, echo_call(content))), value)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (xmlrpc.client.dumps((), "absent"), -32601),
        (xmlrpc.client.dumps((1, 2), "echo"), -32602),
        (xmlrpc.client.dumps(([1, "two"],), "gcd"), -32602),
        (xmlrpc.client.dumps((1,), methodresponse=True), -32700),
        (echo_call("<int>2147483648</int>"), -32700),
        (echo_call("<int>1</int>")[:-6], -32700),
    ],
    ids=["method", "count", "type", "response", "invalid", "cut"],
)
def test_python_gets_our_faults(our_port: str, body: str, code: int) -> None:
    with pytest.raises(xmlrpc.client.Fault) as caught:
        result(post(our_port, body))
    assert caught.value.faultCode == code
    assert caught.value.faultString


def test_our_server_refuses_a_request_that_ends_early(our_port: str) -> None:
    with socket.create_connection((LOOPBACK, int(our_port)), timeout=60) as connection:
        connection.sendall(b"POST /RPC2 HTTP/1.0\r\nContent-Length: 100\r\n\r\n<methodCall>")
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100).startswith(b"HTTP/1.0 400")
    assert proxy(our_port).echo(1) == 1


@pytest.mark.parametrize("form", [[], ["--binary"]], ids=["text", "binary"])
def test_our_client_calls_our_server(client: Path, our_port: str, form: list[str]) -> None:
    assert_same(result(run(client, *form, our_port, "echo", *words(VALUES)).stdout), VALUES)
    numbers = [str(n) for n in range(-10_000, 10_000, 2)]
    reversed_ = ElementTree.fromstring(run(client, *form, our_port, "reverse", "packed[", *numbers, "]").stdout)
    assert [item.text for item in reversed_.iter("{urn:xscream:xmlrpc:packed}i")] == numbers[::-1]
    assert run(client, *form, our_port, "absent", status=1).stderr == "fault -32601: no such method\n"


def test_our_server_takes_what_real_peers_send(our_port: str) -> None:
    assert_same(proxy(our_port).echo([math.inf, -math.inf, math.nan]), [math.inf, -math.inf, math.nan])
    instant = "<dateTime.iso8601>20231114T22:13:20.250000</dateTime.iso8601>"  # as xmlrpc-c writes microseconds
    assert instant.encode() in post(our_port, echo_call(instant))
