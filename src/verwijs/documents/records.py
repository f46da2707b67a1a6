"""Streams the records of a corpus file: JSON lines, plain or compressed, or Parquet."""

import codecs
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from verwijs.documents.document import Document, Place
from verwijs.documents.failures import naming
from verwijs.documents.limits import LARGEST_MARKUP
from verwijs.errors import VerwijsError, needs_extra

_COMPRESSIONS = ("", ".gz", ".xz", ".bz2", ".zst")
_SUFFIXES = (".parquet", *(kind + end for kind in (".jsonl", ".ndjson") for end in _COMPRESSIONS))
_PATIENCE = 100
"""After so many bad records and no good one, the file is taken to be of another kind."""
_ROWS_AT_ONCE = 64


def is_corpus(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def read_records(name: str, text_field: str, id_field: str) -> Iterator[Document | VerwijsError]:
    """A record without an id has its line or row number for one."""
    is_parquet = name.lower().endswith(".parquet")
    good = bad = 0
    with naming(name):
        for number, record in _rows(name, text_field, id_field) if is_parquet else _lines(name):
            try:
                fields = record if is_parquet else _parsed(record)
                text, identifier = _text_of(fields, text_field), fields.get(id_field)
            except ValueError as error:
                yield VerwijsError(f"{name}:{number}: record skipped: {error}")
                bad += 1
                if bad == _PATIENCE and not good:
                    raise VerwijsError(f"its first {bad} records are all bad; gave up") from error
                continue
            if not isinstance(identifier, str | int):
                identifier = number if identifier is None else str(identifier)
            good += 1
            yield Document(name, text, place=Place(id=identifier))


def _text_of(fields: dict[str, Any], text_field: str) -> str:
    if text_field not in fields:
        raise ValueError(_missing(text_field, list(fields)))
    text = fields[text_field]
    if isinstance(text, bytes):
        return text.decode()
    if not isinstance(text, str):
        raise ValueError(f"{text_field!r} is not a string")
    return text


def _missing(text_field: str, present: list[str]) -> str:
    return f"no {text_field!r} among the fields {str(present)[:200]}; name one with --text-field"


def _parsed(line: bytes) -> dict[str, Any]:
    if len(line) > LARGEST_MARKUP:
        raise ValueError(f"longer than the limit of {LARGEST_MARKUP >> 20} MB")
    try:
        record = json.loads(line.decode("utf-8-sig"), strict=False)
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8") from error
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"not JSON: {getattr(error, 'msg', 'nested too deeply')}") from error
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    return record


def _lines(name: str) -> Iterator[tuple[int, Any]]:
    from xopen import xopen

    try:
        with xopen(name, "rb", threads=0) as file:
            for number, line in enumerate(iter(lambda: file.readline(LARGEST_MARKUP + 1), b""), 1):
                if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                    raise ValueError("UTF-16, but JSON lines are UTF-8; save the file as UTF-8")
                rest = line
                while rest and not rest.endswith(b"\n"):
                    rest = file.readline(LARGEST_MARKUP)
                if line.removeprefix(codecs.BOM_UTF8).strip():
                    yield number, line
    except Exception as error:  # each decompressor has errors of its own
        raise VerwijsError(getattr(error, "strerror", None) or error) from error


def _rows(name: str, text_field: str, id_field: str) -> Iterator[tuple[int, Any]]:
    # Arrow's own allocator holds on to the pages that it has read.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    with needs_extra("parquet"):
        from pyarrow import ArrowException, binary, parquet, types

    with Path(name).open("rb") as source:
        try:
            file = parquet.ParquetFile(source, buffer_size=1 << 16, pre_buffer=False)
            present = file.schema_arrow.names
            if text_field not in present:
                raise VerwijsError(_missing(text_field, present))
            columns = [column for column in present if column in (text_field, id_field)]
            number = 0
            for batch in file.iter_batches(_ROWS_AT_ONCE, columns=columns, use_threads=False):
                text = batch[text_field]
                if types.is_string(text.type):  # as bytes, one bad text spoils no other row
                    batch = batch.set_column(
                        columns.index(text_field), text_field, text.cast(binary())
                    )
                for row in batch.to_pylist():
                    number += 1
                    yield number, row
        except (ArrowException, UnicodeDecodeError) as error:
            raise VerwijsError(f"damaged, or not Parquet: {error}") from error
