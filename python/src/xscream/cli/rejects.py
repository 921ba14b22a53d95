"""Writes invalid records with their errors, and the errors outside records, as JSON lines."""

import json
from typing import BinaryIO

from .._errors import InvalidRecord, ValidationError


class Rejects:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._errors: list[ValidationError] = []  # whose record, if they have one, has not yet ended

    def add(self, report: ValidationError | InvalidRecord) -> None:
        if isinstance(report, ValidationError):
            self._errors.append(report)
            return
        own = self._errors[-report.error_count :]
        del self._errors[-report.error_count :]
        self.end_document()
        self._write(own, report.json)

    def end_document(self) -> None:
        for error in self._errors:
            self._write([error], "null")
        self._errors.clear()

    def _write(self, errors: list[ValidationError], record: str) -> None:
        """The record is JSON already, with exact decimals."""
        file, listed = json.dumps(errors[0].file), json.dumps([vars(error) for error in errors])
        self._file.write(f'{{"file": {file}, "errors": {listed}, "record": {record}}}\n'.encode())
