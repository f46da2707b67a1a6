"""A text with its prose, and results whose offsets point into that text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from verwijs.analyser.core import Analyser
from verwijs.analyser.result import Analysis, Mention
from verwijs.checker.core import Checker
from verwijs.checker.finding import Finding
from verwijs.documents.batching import read_together
from verwijs.documents.encoding import Encoding
from verwijs.documents.ignoring import Ignored
from verwijs.documents.prose import Edit, Prose
from verwijs.errors import VerwijsError
from verwijs.text.edits import apply_edits
from verwijs.text.lines import Lines
from verwijs.text.words import Span

Mask = Callable[[str], Prose]
RecordId = str | int


@dataclass(frozen=True, slots=True)
class Place:
    """Where a document stands in its file, when it is a part of a long one, or a record."""

    offset: int = 0
    line: int = 1
    column: int = 1
    is_last: bool = True
    ignoring: str = ""
    id: RecordId | None = None


class Document:
    """`text` is what offsets count in: the decoded file, markup included."""

    def __init__(
        self,
        name: str,
        text: str,
        mask: Mask = Prose.plain,
        encoding: Encoding = Encoding(),  # noqa: B008
        place: Place = Place(),
    ) -> None:
        self.name = name
        self.text = text
        self.encoding = encoding
        self.place = place
        self.prose = mask(text)
        self.lines = Lines(text)
        self._mask = mask

    @property
    def label(self) -> str:
        """The file's name, and the id where the document is a record of a corpus."""
        return self.name + ("" if self.place.id is None else f"[{self.place.id}]")

    @cached_property
    def ignored(self) -> Ignored:
        return Ignored(self.text, self.place.ignoring)

    @property
    def size(self) -> int:
        """Roughly the memory that it holds, in characters."""
        return len(self.text)

    def check(self, checker: Checker) -> list[Finding]:
        """The findings that no comment exempts, located in `text`."""
        return check_documents([self], checker)[0]

    def analyse(self, analyser: Analyser) -> Analysis:
        return analyse_documents([self], analyser)[0]

    def fixed(self, findings: Iterable[Finding]) -> bytes:
        """The file with all of these findings applied, and no other byte changed."""
        return self.encoding.encode(apply_edits(self.text, self.edits(findings)))

    def reviewed(self, findings: Iterable[Finding]) -> bytes:
        """A copy with these findings as tracked changes and their reasons as comments."""
        raise VerwijsError(f"{self.name}: only a .docx file can hold tracked changes")

    def edits(self, findings: Iterable[Finding]) -> list[Edit]:
        """The changes to `text` that apply these findings. Markup inside a word gives several."""
        return [edit for f in findings for edit in self.prose.edits(f.start, f.end, f.suggestion)]

    def after(self, findings: Iterable[Finding]) -> "Document":
        """The document that `fixed` would give."""
        text = apply_edits(self.text, self.edits(findings))
        return Document(self.name, text, self._mask, self.encoding, self.place)

    def row(self, result: Finding | Mention) -> dict[str, Any]:
        """A result as JSON output holds it, with offsets and lines counted in the whole file."""
        place = self.place
        row: dict[str, Any] = {"path": self.name} | ({} if place.id is None else {"id": place.id})
        for field in result.__dataclass_fields__:
            value = getattr(result, field)
            if isinstance(value, Span):
                start, end = value.start + place.offset, value.end + place.offset
                value = {"start": start, "end": end, "text": value.text}
            row[field] = value
        row["start"] += place.offset
        row["end"] += place.offset
        if isinstance(result, Finding):
            row["line"], row["column"] = self.locate(result.start)
        return row

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column, in the whole file, of an offset in `text`."""
        line, column = self.lines.locate(offset)
        return line + self.place.line - 1, column + (self.place.column - 1 if line == 1 else 0)

    def findings_in_source(self, in_prose: Iterable[Finding]) -> list[Finding]:
        findings = []
        for finding in in_prose:
            start, end = self.prose.source_span(finding.start, finding.end)
            if start not in self.ignored and self.prose.is_editable(finding.start):
                line, column = self.lines.locate(start)
                noun = self._in_source(finding.noun)
                findings.append(
                    replace(finding, start=start, end=end, line=line, column=column, noun=noun)
                )
        return sorted(findings, key=lambda finding: finding.start)

    def analysis_in_source(self, in_prose: Iterable[Mention]) -> Analysis:
        mentions = []
        for mention in in_prose:
            start, end = self.prose.source_span(mention.start, mention.end)
            antecedent = self._in_source(mention.antecedent)
            mentions.append(replace(mention, start=start, end=end, antecedent=antecedent))
        return Analysis(self.text, tuple(sorted(mentions, key=lambda mention: mention.start)))

    def _in_source(self, span: Span | None) -> Span | None:
        return span and Span(*self.prose.source_span(span.start, span.end), span.text)


def check_documents(documents: Sequence[Document], checker: Checker) -> list[list[Finding]]:
    found = read_together(checker.check, [document.prose.text for document in documents])
    return list(map(Document.findings_in_source, documents, found))


def analyse_documents(documents: Sequence[Document], analyser: Analyser) -> list[Analysis]:
    found = read_together(analyser.mentions, [document.prose.text for document in documents])
    return list(map(Document.analysis_in_source, documents, found))
