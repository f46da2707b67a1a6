"""Cuts a long text into pieces that can be checked apart."""

import re
from collections.abc import Iterable, Iterator

from verwijs.text.sentences import paragraph_spans

PIECE = 64_000
LONGEST_PIECE = 1_200_000

# Where a paragraph that is too long for one piece is cut, best first.
_FORCED_CUTS = (re.compile(r"[.!?]\s*?\n"), re.compile(r"[.!?]\s+"), re.compile(r"\s+"))


def pieces_of(blocks: Iterable[str]) -> Iterator[str]:
    """Pieces that end after a blank line. The cuts do not depend on the size of the blocks."""
    rest = ""
    for block in blocks:
        rest, start = rest + block, 0
        while len(rest) - start > LONGEST_PIECE:
            end = _cut(rest, start)
            yield rest[start:end]
            start = end
        rest = rest[start:]
    start = 0
    while (end := _cut(rest, start)) < len(rest):
        yield rest[start:end]
        start = end
    yield rest[start:]


def _cut(text: str, start: int) -> int:
    limit = start + LONGEST_PIECE
    if len(text) <= start + PIECE:
        return len(text)
    for reach in (start + 2 * PIECE, limit):
        window = text[start + PIECE : reach]
        paragraphs = paragraph_spans(window)
        next(paragraphs)
        if (second := next(paragraphs, None)) and second[0] < len(window):
            return start + PIECE + second[0]
    if len(text) <= limit:
        return len(text)
    cuts = (pattern.search(text, limit - PIECE, limit - 1) for pattern in _FORCED_CUTS)
    return next((cut.end() for cut in cuts if cut), limit)
