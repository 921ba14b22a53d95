"""The feeds, and where their files are."""

import os
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("XSCREAM_SHARED", ROOT.parent / "shared")).absolute()
WORK = ROOT / "build" / "bench" / "tables"


@dataclass(frozen=True)
class Feed:
    name: str
    schema_file: str
    records: str  # their whole path
    columns: dict[str, str]  # from a path to the nearest type that xml2arrow has

    @property
    def schema(self) -> Path:
        return SHARED / "feeds" / self.name / "schema" / self.schema_file

    @property
    def record(self) -> str:
        return "/".join(self.records.split("/")[-2:])

    def file(self, suffix: str) -> Path:
        return WORK / f"{self.name}{suffix}"


FEEDS = [
    Feed("mediawiki", "export-0.10.xsd", "/mediawiki/page", {"title": "Utf8", "ns": "Int64", "id": "Int64"}),
    Feed(
        "netex",
        "NeTEx_publication-NoConstraint.xsd",
        "/PublicationDelivery/dataObjects/CompositeFrame/frames/SiteFrame/stopPlaces/StopPlace",
        {"@id": "Utf8", "@version": "Utf8", "StopPlaceType": "Utf8"},
    ),
    Feed(
        "saft",
        "saft.xsd",
        "/AuditFile/GeneralLedgerEntries/Journal/Transaction",
        {"TransactionID": "Utf8", "Period": "Int64", "Description": "Utf8"},
    ),
    Feed(
        "uniprot", "uniprot.xsd", "/uniprot/entry", {"@dataset": "Utf8", "@version": "Int32", "sequence/@mass": "Int32"}
    ),
]
