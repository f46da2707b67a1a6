"""Lets the network read many short texts at once, which is faster and changes no result."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from verwijs.analyser.result import Mention
from verwijs.checker.finding import Finding
from verwijs.documents.pieces import PIECE, pieces_of
from verwijs.documents.workers import shared
from verwijs.text.words import Span

Item = TypeVar("Item")
Located = TypeVar("Located", Finding, Mention)

_PARAGRAPH_BREAK = "\u2029"
_LEAST_SIZE = 32


def batched(
    items: Iterable[Item], size_of: Callable[[Item], int], room: int = PIECE
) -> Iterator[list[Item]]:
    """Runs of items that fit in `room` together. A larger item is alone in its run."""
    batch: list[Item] = []
    filled = 0
    for item in items:
        size = max(size_of(item), _LEAST_SIZE)
        if batch and filled + size > room:
            yield batch
            batch, filled = [], 0
        batch.append(item)
        filled += size
    if batch:
        yield batch


def read_together(
    reader: Callable[[str], Iterable[Located]], texts: Sequence[str]
) -> list[list[Located]]:
    """What `reader` says of each text. Offsets count in that text, but lines and columns do not."""
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    pieces = list(pieces_of([_PARAGRAPH_BREAK.join(texts)]))
    by_piece = shared(lambda piece: list(reader(piece)), pieces)
    by_text: list[list[Located]] = [[] for _ in texts]
    for shift, results in zip(accumulate(map(len, pieces), initial=0), by_piece, strict=False):
        for result in results:
            number = bisect_right(starts, shift + result.start) - 1
            by_text[number].append(moved(result, shift - starts[number]))
    return by_text


def moved(result: Located, by: int) -> Located:
    if not by:
        return result
    start, end = result.start + by, result.end + by
    if isinstance(result, Finding):
        return replace(result, start=start, end=end, noun=_moved_span(result.noun, by))
    return replace(result, start=start, end=end, antecedent=_moved_span(result.antecedent, by))


def _moved_span(span: Span | None, by: int) -> Span | None:
    return span and Span(span.start + by, span.end + by, span.text)
