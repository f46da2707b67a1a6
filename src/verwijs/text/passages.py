"""Cuts text into the passages that the network reads: a paragraph, or part of a long one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from re import Match

from verwijs.text.sentences import paragraph_spans, sentence_starts
from verwijs.text.words import WORD, Span

_LONGEST = 256
_CONTEXT_BEFORE, _CONTEXT_AFTER = 48, 24


@dataclass(frozen=True, slots=True)
class Passage:
    matches: list[Match[str]]
    words: list[str]
    own: range
    """The words this passage answers for. The others are context, shared with a neighbour."""
    paragraph: tuple[int, int]

    def span(self, index: int) -> Span:
        """The word as the text has it, also where `words` has been given another."""
        match = self.matches[index]
        return Span(*match.span(), match[0])


def passages_of(text: str) -> Iterator[Passage]:
    for start, end in paragraph_spans(text):
        yield from paragraph_passages(text, start, end)


def paragraph_passages(text: str, start: int, stop: int) -> Iterator[Passage]:
    paragraph = WORD.finditer(text, start, stop)
    matches, first = list(islice(paragraph, _LONGEST)), 0
    while len(matches) == _LONGEST:
        words = [match[0] for match in matches]
        starts = sentence_starts(words)
        if starts[-1] > _LONGEST // 2:
            last = end = starts[-1]
        else:
            last, end = _LONGEST - _CONTEXT_AFTER, _LONGEST
        yield Passage(matches[:end], words[:end], range(first, last), (start, stop))
        earliest = last - _CONTEXT_BEFORE
        kept = next((start for start in starts if earliest <= start < last), earliest)
        matches, first = matches[kept:], last - kept
        matches += islice(paragraph, _LONGEST - len(matches))
    if len(matches) > first:
        words = [match[0] for match in matches]
        yield Passage(matches, words, range(first, len(matches)), (start, stop))
