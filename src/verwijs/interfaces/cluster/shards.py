"""What the workers do: cut files into shards, and turn each shard into one Parquet file.

A shard's name follows from its place in the input, and its file appears by renaming. So a task
that is run again replaces its own rows, and none is lost or doubled.
"""

import os
import pickle
import uuid
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from verwijs.analyser.core import Analyser
from verwijs.analyser.result import Mention
from verwijs.checker.core import Checker, Options
from verwijs.checker.finding import Finding
from verwijs.documents.batching import batched
from verwijs.documents.document import Document, analyse_documents, check_documents
from verwijs.errors import VerwijsError
from verwijs.interfaces.inputs import read_paths, size_of
from verwijs.settings import find_settings

DRAFTS = ".draft-"
_TEXT, _WHOLE, _REAL = pa.string(), pa.int64(), pa.float64()
_SPAN = pa.struct({"start": _WHOLE, "end": _WHOLE, "text": _TEXT})
_PLACE = {"path": _TEXT, "id": _TEXT, "start": _WHOLE, "end": _WHOLE}
_COLUMNS = {
    "check": _PLACE
    | {"line": _WHOLE, "column": _WHOLE, "word": _TEXT, "suggestion": _TEXT, "kind": _TEXT}
    | {"confidence": _REAL, "message": _TEXT, "noun": _SPAN, "fixable": pa.bool_()},
    "analyse": _PLACE
    | {"word": _TEXT, "use": _TEXT, "confidence": _REAL}
    | {"antecedent": _SPAN, "antecedent_confidence": _REAL},
}


@dataclass(frozen=True)
class Job:
    task: str
    """`check` or `analyse`."""
    output: Path
    options: Options
    text_field: str
    id_field: str
    shard_size: int
    """In characters."""
    folder: Path
    """Where the command was given, and so where relative paths start."""

    def shards(self, file: dict[str, Any]) -> Iterator[dict[str, Any]]:
        with chdir(self.folder):
            items = read_paths(
                [file["path"]], text_field=self.text_field, id_field=self.id_field, progress=False
            )
            for number, batch in enumerate(batched(items, size_of, self.shard_size)):
                name = f"{file['number']:06}-{number:06}.parquet"
                yield {"name": name, "path": file["path"], "items": pickle.dumps(batch)}

    def write(self, shard: dict[str, Any]) -> dict[str, Any]:
        """Write the shard's rows, and say what it held."""
        items = pickle.loads(shard["items"])
        documents = [item for item in items if isinstance(item, Document)]
        options = find_settings(self.folder / shard["path"]).options | self.options
        rows = [
            _storable(document.row(result))
            for document, results in zip(documents, self._results(documents, options), strict=True)
            for result in results
        ]
        draft = self.output / f"{DRAFTS}{uuid.uuid4()}"
        with draft.open("wb") as file:
            table = pa.Table.from_pylist(rows, pa.schema(_COLUMNS[self.task]))
            parquet.write_table(table, file, compression="zstd")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.output / shard["name"])
        return {
            "characters": sum(len(document.text) for document in documents),
            "rows": len(rows),
            "errors": pickle.dumps([item for item in items if isinstance(item, VerwijsError)]),
        }

    def _results(
        self, documents: list[Document], options: Options
    ) -> Iterator[Sequence[Finding | Mention]]:
        for batch in batched(documents, size_of):
            if self.task == "check":
                yield from check_documents(batch, Checker(**options))
            else:
                yield from analyse_documents(batch, Analyser(options.get("model")))


def _storable(row: dict[str, Any]) -> dict[str, Any]:
    """Ids may be of any type, and JSON may hold half a surrogate pair, which Parquet may not."""
    for key, value in row.items():
        if isinstance(value, dict):
            _storable(value)
        elif isinstance(value, str) or key == "id":
            row[key] = str(value).encode(errors="replace").decode()
    return row
