"""From PATH arguments to documents, and from documents to results, in order."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, TypeVar, cast

from verwijs.documents import SUFFIXES, Document
from verwijs.documents.batching import batched
from verwijs.documents.failures import naming
from verwijs.documents.opening import read_document
from verwijs.documents.records import is_corpus, read_records
from verwijs.documents.workers import in_order
from verwijs.errors import VerwijsError
from verwijs.interfaces.progress import with_progress
from verwijs.settings import Settings, find_settings

Result = TypeVar("Result")
_IN_MEMORY = 4 << 20


class NearestSettings:
    """`find_settings` for the files of one run: each folder is looked up once."""

    def __init__(self) -> None:
        self._in_folder = cache(find_settings)

    def of(self, path: str | Path) -> Settings:
        return self._in_folder(os.path.dirname(path))  # noqa: PTH120

    def excludes(self, path: Path) -> bool:
        return self.of(path).excludes(path)


def read_paths(
    paths: Iterable[str | Path],
    *,
    stdin_name: str = "-",
    whole: bool = False,
    force_exclude: bool = False,
    text_field: str = "text",
    id_field: str = "id",
    progress: bool = True,
) -> Iterator[Document | VerwijsError]:
    """The documents of files, folders and `-`, with a one-line error for each that is bad.

    A corpus file gives a document for each record. A long plain text gives several parts, unless
    `whole` is set. `Document.place` tells which, and `Document.row` accounts for it.
    """

    def read(path: str | VerwijsError) -> Iterator[Document | VerwijsError]:
        try:
            if isinstance(path, VerwijsError):
                yield path
            elif is_corpus(path):
                yield from read_records(path, text_field, id_field)
            else:
                with open_input(path) as file:
                    yield from read_document(stdin_name if path == "-" else path, file, whole=whole)
        except VerwijsError as error:
            yield error

    files = files_of(paths, force_exclude=force_exclude)
    documents = chain.from_iterable(map(read, files))
    return with_progress(documents) if progress else documents


def files_of(
    paths: Iterable[str | Path], *, force_exclude: bool = False
) -> Iterator[str | VerwijsError]:
    """The files that `paths` name or hold, each once."""
    settings, seen = NearestSettings(), set()
    for path in map(str, paths):
        if force_exclude and settings.excludes(Path(path)):
            continue
        is_folder = path != "-" and os.path.isdir(path)  # noqa: PTH112
        for file in _files_in(Path(path), settings) if is_folder else [path]:
            if isinstance(file, VerwijsError):
                yield file
            elif (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def _files_in(folder: Path, settings: NearestSettings) -> list[str | VerwijsError]:
    from verwijs.documents.folders import documents_in

    found = documents_in(folder, settings.excludes)
    files = [str(file) if isinstance(file, Path) else file for file in found]
    suffixes = " ".join(sorted(SUFFIXES))
    return files or [VerwijsError(f"{folder}: no documents to check; looked for {suffixes}")]


def open_input(path: str) -> BinaryIO:
    """A file that can be read twice, as finding its encoding needs."""
    with naming(path):
        file = sys.stdin.buffer if path == "-" else Path(path).open("rb")  # noqa: SIM115
        if path != "-" and file.seekable():
            return file
        copy = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        with file:
            copyfileobj(file, copy)
        copy.seek(0)
        return cast(BinaryIO, copy)


def run_jobs(
    job: Callable[[list[Document]], Iterable[Result]],
    documents: Iterable[Document | VerwijsError],
    jobs: int | None = None,
) -> Iterator[tuple[Document, Result] | VerwijsError]:
    """Each document with its result, in order, on `jobs` threads. Errors keep their place.

    A job gets a long document alone and short ones together, and gives a result for each.
    """

    def run(batch: list[Document | VerwijsError]) -> list[tuple[Document, Result] | VerwijsError]:
        results = iter(job([item for item in batch if isinstance(item, Document)]))
        return [(item, next(results)) if isinstance(item, Document) else item for item in batch]

    return chain.from_iterable(
        in_order(run, batched(documents, size_of), jobs or available_cores())
    )


def size_of(item: Document | VerwijsError) -> int:
    return item.size if isinstance(item, Document) else len(str(item))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
