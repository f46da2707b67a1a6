"""Prose for a terminal, with each mention followed by its use and antecedent."""

from collections.abc import Iterable, Iterator

import click

from verwijs.analyser.core import Analyser
from verwijs.analyser.drawing import USE_COLOURS
from verwijs.analyser.result import Mention
from verwijs.documents.batching import read_together
from verwijs.interfaces.terminal import harmless
from verwijs.text.edits import apply_edits
from verwijs.text.sentences import paragraph_spans


def marked_texts(texts: Iterable[str], analyser: Analyser) -> Iterator[str]:
    unwrapped = list(map(_unwrapped, texts))
    for text, mentions in zip(unwrapped, read_together(analyser.mentions, unwrapped), strict=True):
        yield apply_edits(text, ((m.start, m.end, _mark(m)) for m in mentions))


def _unwrapped(prose: str) -> str:
    paragraphs = (harmless(prose[start:end]).split() for start, end in paragraph_spans(prose))
    return "".join(" ".join(words) + "\n\n" for words in paragraphs if words)


def _mark(mention: Mention) -> str:
    red, green, blue = bytes.fromhex(USE_COLOURS[mention.use][1:])
    label = mention.use + (f" → {mention.antecedent.text}" if mention.antecedent else "")
    return click.style(mention.word, bold=True) + click.style(f"[{label}]", (red, green, blue))
