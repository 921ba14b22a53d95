"""Which parsers meet which documents."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from . import corpora, documents
from .documents import Document

WORKLOADS = ["orders", "payments", "track", "mesh", "doubles", "articles", "blobs"]
SPLIT_WORKLOADS = WORKLOADS[:5]
SPLIT_FAMILIES = {"uniprot": "entry", "saft": "Transaction", "netex": "StopPlace"}  # with their records
RECORDS = [*SPLIT_FAMILIES.items(), ("saft", "Line"), ("mediawiki", "page")]
FEATURES = {"list": 200_000, "lists": 200_000, "elements": 200_000, "all": 30_000, "sequence": 30_000}  # items
BOUND_WORKLOADS = ["orders", "mesh"]  # those that the peers' data bindings are built for
STYLES = ["pretty", "compact", "prefixed", "awkward"]
MODES = ["noapi", "sax", "objects"]
ARRAYS = ["ints", "floats", "doubles", "strings", "base64", "structs", "typed"]
ARRAY_LENGTHS = [10, 1000, 100_000]
PROBES = {"tiny": 1, "namespaces": 1000, "nested": 50, "lists": 50}  # with the number of records
APPLICATIONS = {"workflow": 300, "catalogue": 1000, "genotype": 3000, "events": 1000, "security": 1}
DOUBLES_WAYS = ["memory", "memory, touched", "file", "file, touched"]
SKIPPED_CHILDREN = [100, 10_000, 1_000_000]
GRAPH_NODES = [10_000, 100_000]
OPERATIONS = ["SS", "SV", "VS", "VV", "FIND", "FACT", "GCD", "REV"]
VECTOR_LENGTHS = [5000, 10_000, 50_000]

# For each label, the size and the number of documents.
FULL_SIZES = {"1K": ("1K", 500), "64K": ("64K", 1), "6.4M": ("6554K", 1), "16M": ("16M", 1), "64M": ("64M", 1)}
TRIAL_SIZES = {"1K": ("1K", 5), "64K": ("64K", 1), "6.4M": ("64K", 1), "16M": ("256K", 1), "64M": ("256K", 1)}


@dataclass(frozen=True)
class Contender:
    title: str
    driver: str  # as bench/src names it
    variant: str | None = None  # of the generated parser; a peer has none
    threads: int = 1
    feed: int = 0
    heavy: bool = False  # slow to build, or in need of large packages
    bound: bool = False  # only for BOUND_WORKLOADS


PARSERS = {
    **{mode: Contender(mode, mode, mode) for mode in MODES},
    "tables": Contender("tables only", "objects", "tables"),
    "portable": Contender("portable", "portable", "objects", heavy=True),
    "any": Contender("--any", "sax", "any"),
    **{f"{mode}-fed": Contender(f"{mode}, fed", mode, mode, feed=64 << 10) for mode in MODES},
    **{f"{mode}-2": Contender(f"{mode}, 2 threads", mode, mode, threads=2) for mode in ("noapi", "objects")},
    "scan": Contender("raw scan", "scan"),
    "pugixml": Contender("pugixml", "pugixml"),
    "pugixml-structs": Contender("pugixml + structs", "pugixml-structs", bound=True),
    "expat": Contender("Expat", "expat"),
    "libxml2": Contender("libxml2", "libxml2"),
    "libxml2-xsd": Contender("libxml2 + XSD", "libxml2-xsd"),
    "xerces": Contender("Xerces", "xerces", heavy=True),
    "xerces-xsd": Contender("Xerces + XSD", "xerces-xsd", heavy=True),
    "gsoap": Contender("gSOAP", "gsoap", heavy=True, bound=True),
    "xsdcxx": Contender("CodeSynthesis", "xsdcxx", heavy=True, bound=True),
}


def task(driver: str, title: str, variant: str | None = None, **traits: Any) -> dict[str, Contender]:
    return {driver: Contender(title, driver, variant, **traits)}


# The drivers of src/tasks, which do other work than to parse a text.
WRITERS = {
    **task("write-compact", "XML", "objects"),
    **task("write-binary", "binary XML", "objects"),
    **task("write-gsoap", "gSOAP", heavy=True, bound=True),
}
FORM_READERS = {**task("read-compact", "compact XML", "objects"), **task("read-binary", "binary XML", "objects")}
DOUBLES_READERS = {
    **task("doubles-binary", "binary XML"),
    **task("doubles-swapped", "binary XML, other byte order"),
    **task("doubles-hdf5", "HDF5", heavy=True),
    **task("doubles-text", "XML"),
    **task("doubles-expat", "Expat + strtod"),
}
SKIPPERS = {**task("skip-binary", "binary XML"), **task("skip-text", "XML")}
GRAPH_READERS = {
    **task("graph-text", "XML"),
    **task("graph-binary", "binary XML"),
    **task("graph-pugixml", "pugixml + hash map"),
}
CODECS = {
    **task("trip-raw", "raw sockets"),
    **task("trip-packed", "binary XML, packed"),
    **task("trip-binary", "binary XML, standard"),
    **task("trip-xml", "XML"),
    **task("trip-xmlrpc-c", "xmlrpc-c", heavy=True),
}
RECORD_READERS = {
    **task("records", "records", "objects"),
    **task("records-json", "records as JSON", "objects"),
    "records-2": Contender("records, 2 threads", "records", "objects", threads=2),
}
CONTENDERS = PARSERS | RECORD_READERS | WRITERS | FORM_READERS | DOUBLES_READERS | SKIPPERS | GRAPH_READERS | CODECS

OURS = [*MODES, "tables", "portable", "any"]
PEERS = [name for name, contender in PARSERS.items() if not contender.variant]
SLOW_PEERS = ["xerces", "xerces-xsd", "xsdcxx"]
FED = [f"{mode}-fed" for mode in MODES]
IN_ALL_STYLES = ["objects", "pugixml", "expat"]
ON_PROBES = ["objects", "any", "pugixml", "expat", "libxml2-xsd", "xerces-xsd"]
ON_REAL = ["objects", "pugixml", "libxml2-xsd"]
ON_GROWN = ["objects", "tables", "pugixml", "libxml2-xsd"]
ON_RECORDS = ["objects", "records", "records-json"]


@dataclass(frozen=True)
class Case:
    document: Document
    contender: str

    @property
    def name(self) -> str:
        return f"{self.document.name}:{self.contender}"

    @property
    def parser(self) -> str | None:
        variant = CONTENDERS[self.contender].variant
        return variant if variant in (None, "any") else f"{self.document.parser}_{variant}"


Group = list[Case]  # one process runs these, with their trials interleaved


@dataclass(frozen=True)
class Planner:
    small: bool  # shrink every document
    light: bool  # leave out what is slow to build, which the schemas of public standards are too

    def cases(self, document: Document, contenders: Iterable[str]) -> Group:
        def fits(contender: Contender) -> bool:
            return not (contender.heavy and self.light) and (not contender.bound or document.parser in BOUND_WORKLOADS)

        return [Case(document, name) for name in contenders if fits(CONTENDERS[name])]

    def workload(self, name: str, style: str, label: str, contenders: Iterable[str]) -> Group:
        size, count = (TRIAL_SIZES if self.small else FULL_SIZES)[label]
        return self.cases(documents.workload(name, style, label, size, count), contenders)

    def in_every_style(self, name: str, label: str, on_pretty: list[str]) -> Group:
        styles = (self.workload(name, style, label, IN_ALL_STYLES) for style in STYLES[1:])
        return self.workload(name, "pretty", label, on_pretty) + [case for cases in styles for case in cases]

    def messages(self) -> list[Group]:
        return [self.in_every_style(name, label, OURS + PEERS) for label in ("1K", "64K") for name in WORKLOADS]

    def throughput(self) -> list[Group]:
        peers = [name for name in PEERS if name not in SLOW_PEERS]
        return [self.in_every_style(name, "16M", OURS + FED + peers) for name in WORKLOADS]

    def scaling(self) -> list[Group]:
        def group(name: str) -> Group:
            split = ["noapi", "noapi-2", "objects-2"] if name in SPLIT_WORKLOADS else []
            tenth = self.workload(name, "pretty", "6.4M", ["objects"])
            return tenth + self.workload(name, "pretty", "64M", ["objects", *split])

        return [group(name) for name in WORKLOADS]

    def process(self) -> list[Group]:
        return [self.workload("orders", "pretty", "64M", ["objects", "pugixml"])]

    def keys(self) -> list[Group]:
        sizes = (documents.keys(str(count), count // 1000 if self.small else count) for count in (10**5, 10**6))
        return [[Case(document, "noapi") for document in sizes]]

    def probes(self) -> list[Group]:
        def group(name: str, schema: str, root: str | None, items: int) -> Group:
            contenders = [each for each in ON_PROBES if items < 10_000 or each not in SLOW_PEERS]
            return self.cases(documents.probe(name, schema, root, min(items, 10) if self.small else items), contenders)

        arrays = [group(f"{root}, {length:,}", "arrays", root, length) for root in ARRAYS for length in ARRAY_LENGTHS]
        members = [group(root, "members", root, 2000) for root in ("ordered", "unordered")]
        return [group(name, name, None, items) for name, items in (PROBES | APPLICATIONS).items()] + members + arrays

    def families(self, names: Iterable[str]) -> list[str]:
        return [] if self.light else [name for name in names if name in corpora.families()]

    def size(self, full: str) -> str:
        return "256K" if self.small else full

    def grown(self) -> list[Group]:
        def group(name: str) -> Group:
            document = corpora.grown(name, self.size("8M"))
            if name == "netex":  # judged apart, in `constraints`
                return self.cases(document, ["objects", "pugixml"])
            restyled = corpora.with_crlf_and_tabs(name, self.size("8M"))
            contenders = [each for each in ON_GROWN if (name, each) != ("mediawiki", "libxml2-xsd")]  # it imports a URL
            return self.cases(document, contenders) + self.cases(restyled, ["objects"])

        return [group(name) for name in self.families(corpora.families())]

    def real(self) -> list[Group]:
        return [] if self.light else [self.cases(document, ON_REAL) for document in corpora.published()]

    def constraints(self) -> list[Group]:
        keyed = [] if self.light else corpora.netex("NeTEx_publication.xsd")
        free = corpora.netex("NeTEx_publication-NoConstraint.xsd", "/unconstrained")
        pairs = zip(keyed, free, strict=False)
        return [self.cases(one, ["objects", "pugixml"]) + self.cases(other, ["objects"]) for one, other in pairs]

    def in_records(self, document: Document, record: str, contenders: Iterable[str]) -> Group:
        name = f"{document.name.partition('/')[0]}/{record}"
        return self.cases(replace(document, name=name, argument=record), contenders)

    def records(self) -> list[Group]:
        sources = [(corpora.grown(name, self.size("8M")), record) for name, record in RECORDS if self.families([name])]
        sources.append((documents.workload("orders", "pretty", "16M", self.size("16M")), "order"))
        return [self.in_records(document, record, ON_RECORDS) for document, record in sources]

    def threads(self) -> list[Group]:
        return [
            self.in_records(corpora.grown(name, self.size("100M")), SPLIT_FAMILIES[name], ["records", "records-2"])
            for name in self.families(SPLIT_FAMILIES)
        ]

    def workloads(self) -> list[Group]:
        return [self.workload(name, "pretty", "16M", ON_REAL) for name in WORKLOADS]

    def features(self) -> list[Group]:
        roots = (replace(self.shrunk(partial(documents.feature, root), n), name=root) for root, n in FEATURES.items())
        return [[case for document in roots for case in self.cases(document, ["objects", "pugixml"])]]

    def shrunk(self, make: Callable[[int], Document], count: int) -> Document:
        """A small document keeps the name of the one that it stands for."""
        full = make(count)
        return replace(make(max(count // 500, 10)), name=full.name) if self.small else full

    def writing(self) -> list[Group]:
        return [self.workload(name, "pretty", "16M", WRITERS) for name in WORKLOADS]

    def binary(self) -> list[Group]:
        return [self.workload(name, "pretty", "16M", FORM_READERS) for name in WORKLOADS]

    def doubles(self) -> list[Group]:
        def cases(way: str) -> Group:
            readers = [name for name in DOUBLES_READERS if way.startswith("memory") or name != "doubles-expat"]
            return self.cases(replace(million, name=way, argument=way), readers)

        million = self.shrunk(documents.random_doubles, 10**6)
        return [[case for way in DOUBLES_WAYS for case in cases(way)]]

    def by_size(self, make: Callable[[int], Document], counts: Iterable[int], contenders: Iterable[str]) -> Group:
        return [case for count in counts for case in self.cases(self.shrunk(make, count), contenders)]

    def skipping(self) -> list[Group]:
        return [self.by_size(documents.unknown_element, SKIPPED_CHILDREN, SKIPPERS)]

    def references(self) -> list[Group]:
        return [self.by_size(documents.graph, GRAPH_NODES, GRAPH_READERS)]

    def trips(self) -> list[Group]:
        return [
            self.by_size(partial(documents.trip, name), [1] if name == "SS" else VECTOR_LENGTHS, CODECS)
            for name in OPERATIONS
        ]


SECTIONS: dict[str, Callable[[Planner], list[Group]]] = {
    "grown": Planner.grown,
    "real": Planner.real,
    "constraints": Planner.constraints,
    "keys": Planner.keys,
    "records": Planner.records,
    "threads": Planner.threads,
    "workloads": Planner.workloads,
    "features": Planner.features,
    "throughput": Planner.throughput,
    "messages": Planner.messages,
    "scaling": Planner.scaling,
    "process": Planner.process,
    "probes": Planner.probes,
    "writing": Planner.writing,
    "binary": Planner.binary,
    "doubles": Planner.doubles,
    "skipping": Planner.skipping,
    "references": Planner.references,
    "trips": Planner.trips,
}
HEADLINE = list(SECTIONS)[: list(SECTIONS).index("throughput")]  # quick to measure, and with no heavy peers
