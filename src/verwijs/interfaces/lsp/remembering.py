"""A checker for a text that changes a little at a time."""

from typing import Unpack

from verwijs.checker.core import Checker, Options
from verwijs.checker.finding import Finding
from verwijs.documents import Document
from verwijs.documents.batching import moved, read_together
from verwijs.text.sentences import paragraph_spans


class RememberingChecker(Checker):
    """Reads only the paragraphs that the last version of the document did not have."""

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__(**options)
        self.options = options
        self._last: dict[str, list[Finding]] = {}
        self._current: dict[str, list[Finding]] = {}

    def check_version(self, document: Document) -> list[Finding]:
        self._last, self._current = self._current, {}
        return document.check(self)

    def check(self, text: str) -> list[Finding]:
        """Lines and columns mean nothing until `Document.check` sets them."""
        paragraphs = {start: text[start:end] for start, end in paragraph_spans(text)}
        known, distinct = self._current, dict.fromkeys(paragraphs.values())
        known |= {p: self._last[p] for p in distinct if p in self._last}
        if new := [paragraph for paragraph in distinct if paragraph not in known]:
            known |= zip(new, read_together(super().check, new), strict=True)
        return [
            moved(f, start) for start, paragraph in paragraphs.items() for f in known[paragraph]
        ]
