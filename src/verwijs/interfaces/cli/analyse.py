"""`verwijs analyse`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain, groupby
from pathlib import Path
from typing import TypeVar

import click

from verwijs.analyser.core import Analyser
from verwijs.corpora.files import content_suffix, read_lines
from verwijs.documents.document import Document, analyse_documents
from verwijs.documents.opening import read_document
from verwijs.errors import VerwijsError
from verwijs.interfaces.analyses import treebank
from verwijs.interfaces.analyses.marked import marked_texts
from verwijs.interfaces.analyses.summary import Summary
from verwijs.interfaces.cli import options, reading
from verwijs.interfaces.inputs import read_paths, run_jobs
from verwijs.interfaces.terminal import harmless, json_line, report_failure, use_utf8

Result = TypeVar("Result")


@click.command("analyse")
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--format", "output", type=click.Choice(["text", "json", "conllu"]), default="text")
@click.option("--summary", is_flag=True, help="Count the uses by file, instead of listing them.")
@click.option(
    "--plot",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Save the summary as a bar chart: .png, .svg or .pdf.",
)
@reading.stdin_name
@reading.text_field
@reading.id_field
@reading.jobs
@options.model
def command(
    paths: tuple[str, ...],
    output: str,
    summary: bool,
    plot: Path | None,
    stdin_name: str,
    text_field: str,
    id_field: str,
    jobs: int | None,
    model: Path | None,
) -> None:
    """Say what each die, dat and het is, and what it refers to.

    PATHS are what `verwijs check` reads, or CoNLL-U files (.conllu), whose tokens are kept.
    """
    if (summary or plot) and output == "conllu":
        raise click.UsageError("a summary is text or json")
    use_utf8()
    analyser, failures = Analyser(model), []
    read = partial(read_paths, stdin_name=stdin_name, text_field=text_field, id_field=id_field)

    def results(
        job: Callable[[list[Document], Analyser], Iterable[Result]],
    ) -> Iterator[tuple[Document, Result]]:
        for outcome in run_jobs(lambda batch: job(batch, analyser), _documents(paths, read), jobs):
            if isinstance(outcome, VerwijsError):
                failures.append(outcome)
                report_failure(outcome)
            else:
                yield outcome

    if summary or plot:
        counts = Summary()
        for document, analysis in results(analyse_documents):
            counts.add(harmless(document.name), analysis)
        _show(counts, output, plot)
    else:
        for _, written in results(_WRITERS[output]):
            click.echo(written, nl=False)
    click.get_current_context().exit(2 if failures else 0)


def _is_treebank(name: str) -> bool:
    return content_suffix(Path(name)) == ".conllu"


def _documents(
    paths: Iterable[str], read: Callable[[list[str]], Iterable[Document | VerwijsError]]
) -> Iterator[Document | VerwijsError]:
    for is_packed, some in groupby(paths, _is_packed_treebank):
        for item in chain.from_iterable(map(_unpack, some)) if is_packed else read(list(some)):
            try:
                if isinstance(item, Document) and _is_treebank(item.name):
                    item = treebank.as_treebank(item)
            except VerwijsError as error:
                item = error
            yield item


def _is_packed_treebank(name: str) -> bool:
    return _is_treebank(name) and not name.lower().endswith(".conllu")


def _unpack(path: str) -> Iterator[Document | VerwijsError]:
    try:
        yield from read_document(path, BytesIO("".join(read_lines(Path(path))).encode()))
    except VerwijsError as error:
        yield error


def _as_text(documents: list[Document], analyser: Analyser) -> Iterator[str]:
    marked = marked_texts([document.prose.text for document in documents], analyser)
    for document, text in zip(documents, marked, strict=True):
        name = click.style(harmless(document.label), underline=True)
        yield text if document.place.offset else f"{name}\n{text}"


def _as_json(documents: list[Document], analyser: Analyser) -> Iterator[str]:
    for document, analysis in zip(documents, analyse_documents(documents, analyser), strict=True):
        yield "".join(json_line(document.row(mention)) + "\n" for mention in analysis)


def _as_conllu(documents: list[Document], analyser: Analyser) -> Iterator[str]:
    for document, analysis in zip(documents, analyse_documents(documents, analyser), strict=True):
        write = treebank.annotated if _is_treebank(document.name) else treebank.tokenised
        yield write(document, analysis)


_WRITERS = {"text": _as_text, "json": _as_json, "conllu": _as_conllu}


def _show(counts: Summary, output: str, plot: Path | None) -> None:
    for table in counts.tables():
        click.echo(
            "\n".join(map(json_line, table.records())) if output == "json" else table.markdown()
        )
    if output == "text":
        click.echo(counts.bars(), nl=False)
    if plot:
        counts.plot(plot)
