"""`verwijs check`."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

import click

from verwijs.checker.core import Checker, Options
from verwijs.checker.finding import Finding
from verwijs.checker.messages import LANGUAGES
from verwijs.documents.document import Document, check_documents
from verwijs.interfaces.cli import options, reading
from verwijs.interfaces.findings.reports import FORMATS
from verwijs.interfaces.findings.session import Session
from verwijs.interfaces.inputs import NearestSettings, read_paths, run_jobs
from verwijs.interfaces.terminal import use_utf8
from verwijs.settings import Settings, find_settings


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--fix", is_flag=True, help="Apply the surest findings to the files.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option(
    "--track-changes",
    is_flag=True,
    help="Write NAME.verwijs.docx, with the findings as tracked changes and comments.",
)
@click.option("--format", "output", type=click.Choice(list(FORMATS)), default="text")
@click.option("--language", type=click.Choice(LANGUAGES), help="Of the messages.  [default: nl]")
@click.option("--picky/--no-picky", default=None, help="Also report less certain findings.")
@reading.stdin_name
@click.option("--force-exclude", is_flag=True, help="Skip excluded files even if PATHS name them.")
@reading.text_field
@reading.id_field
@reading.jobs
@options.model
@options.second_opinion
def command(
    paths: tuple[str, ...],
    fix: bool,
    diff: bool,
    track_changes: bool,
    output: str,
    language: str | None,
    picky: bool | None,
    stdin_name: str,
    force_exclude: bool,
    text_field: str,
    id_field: str,
    jobs: int | None,
    model: Path | None,
    second_opinion: str | None,
) -> None:
    """Report each wrong die or dat, deze or dit, de or het.

    PATHS are documents (text, Markdown, HTML, LaTeX, .docx, .odt, .srt, .vtt), folders of them,
    corpora (.jsonl, .parquet), or - for standard input.

    Exits with 0 if no finding is left, 1 if there are findings, and 2 if something failed.
    """
    _refuse_conflicts(paths, fix, diff, track_changes, output)
    use_utf8()
    nearest, first = NearestSettings(), stdin_name if paths[0] == "-" else paths[0]
    language = language or find_settings(Path(first)).options.get("language", "nl")
    chosen = Options(model=model, second_opinion=second_opinion, language=language)
    if picky is not None:
        chosen["picky"] = picky
    Checker(**chosen)  # a bad model stops the run before any file is read

    @cache
    def checker_for(settings: Settings) -> Checker:
        return Checker(**(settings.options | chosen))

    def check(batch: list[Document]) -> Iterator[list[Finding]]:
        for settings, some in groupby(batch, lambda document: nearest.of(document.name)):
            yield from check_documents(list(some), checker_for(settings))

    session = Session(FORMATS[output], language)
    if fix:
        handle = session.fix_to_output if "-" in paths else session.fix
    else:
        handle = (
            session.diff if diff else session.track_changes if track_changes else session.report
        )
    documents = read_paths(
        paths,
        stdin_name=stdin_name,
        whole=diff or track_changes,
        force_exclude=force_exclude,
        text_field=text_field,
        id_field=id_field,
    )
    session.run(run_jobs(check, documents, jobs), handle)
    if output == "text" and (session.findings or (session.files and not session.failures)):
        click.echo(session.summary(was_fixing=fix), err=True)
    click.get_current_context().exit(session.exit_code)


def _refuse_conflicts(
    paths: tuple[str, ...], fix: bool, diff: bool, track_changes: bool, output: str
) -> None:
    if fix + diff + track_changes > 1:
        raise click.UsageError("choose one of --fix, --diff and --track-changes")
    if diff and output != "text":
        raise click.UsageError("--diff prints a diff, so it takes no --format")
    if "-" in paths and (track_changes or (fix and len(paths) > 1)):
        raise click.UsageError("- goes with --fix only as the single path, and not --track-changes")
