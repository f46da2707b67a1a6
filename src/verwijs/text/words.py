"""The tokeniser that training and checking share."""

import re
import unicodedata
from dataclasses import dataclass

BLANK = "___"
OPAQUE = "\ufffc"
"""Stands for something in a sentence that is not prose, such as code or a formula."""

QUOTES = "\"'`´‘’‚“”„«»‹›"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_LETTERS = r"[^\W_]++"
_PART = rf"{_LETTERS}(?:[\u0300-\u036f]++[^\W_]*+|[{_INVISIBLE}]++{_LETTERS})*+"
_STOP_WITHOUT_SPACE = r"\.(?<=[a-zß-ÿ]{2}\.)[A-ZÀ-Þ][a-zß-ÿ]"  # de man.Hij

WORD = re.compile(
    rf"""
      (?i:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)]
    | {_PART}(?:(?!{_STOP_WITHOUT_SPACE})(?:[-‐‑'’./\\@_]|(?<=\d)[,:](?=\d)){_PART})*+
    | ['’‘`´][tsnkTSNK](?![\w'’])
    | (?<!_){BLANK}(?!_)
    | [{QUOTES}]++ | ,,
    | [.!?…]++ | [-‐‑–—]++
    | [,;:()\[\]{{}}/%€$£&+=<>•§°|{OPAQUE}]
    | (?<!\S)\*(?!\S)
    """,
    re.VERBOSE,
)

_PLAIN = str.maketrans(
    dict.fromkeys(_INVISIBLE, "") | dict.fromkeys("’‘`´", "'") | dict.fromkeys("‐‑–—•*", "-")
)
_VARIANTS = {
    "'t": "het", "hét": "het", "dé": "de", "dát": "dat", "dít": "dit",
    "díe": "die", "díé": "die", "dié": "die", "déze": "deze", ",,": '"',
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the input. Offsets are half-open and count code points."""

    start: int
    end: int
    text: str


def words_of(text: str) -> list[str]:
    """Split text into words and punctuation. Emoji and other symbols are passed over."""
    return WORD.findall(text)


def normalise(word: str) -> str:
    """The spelling under which a word is looked up: lower case, with one form of each mark."""
    if not word.strip(QUOTES):
        return '"'
    plain = unicodedata.normalize("NFKC", word.translate(_PLAIN)).lower()
    if not plain.strip(".!?"):
        return plain[-1:]
    if not plain.strip("-"):
        return "-"
    return _VARIANTS.get(plain, plain)


def match_case(word: str, model: str) -> str:
    """Write `word` with the capitals of `model`."""
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[:1].isupper() else word
