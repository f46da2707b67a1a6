"""One source of training text as flat arrays, cached on disk."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import count
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from verwijs.corpora.alpino import read_alpino
from verwijs.corpora.labelled import LabelledText, read_labelled
from verwijs.corpora.plain import read_paragraphs
from verwijs.corpora.syntax import label_sentence
from verwijs.corpora.treebank import read_conllu
from verwijs.errors import VerwijsError
from verwijs.model.labels import USES, USES_WITH_NOUN
from verwijs.text.sentences import sentence_starts
from verwijs.text.words import WORD, words_of
from verwijs.training.config import Source
from verwijs.training.mining import doubted_sentences
from verwijs.training.parsers import parse_sample
from verwijs.training.silver import read_silver
from verwijs.training.standoff import LABELS, read_standoff
from verwijs.training.syntax_classes import relation_class, tag_class
from verwijs.training.teacher import label_with_shipped_model
from verwijs.training.written import read_written

Ints = NDArray[np.integer[Any]]

TAG, RELATION, USE_BITS, POINTER = range(4)
NO_POINTER = 30_000
UNLABELLED = (0, 0, 0, NO_POINTER)
"""A row of `Corpus.labels`. The pointer is a distance, and 0 says that there is no noun."""


@dataclass(frozen=True)
class Corpus:
    spellings: list[str]
    words: Ints
    """Each word of the text, as an index into `spellings`."""
    sentence_starts: Ints
    paragraph_starts: Ints
    labels: Ints
    """One row a word, or no rows for plain text."""


def load_corpus(name: str, source: Source, data: Path, cache: Path) -> Corpus:
    paths = source.paths(data)
    read = [*paths, LABELS] if source.format == "standoff" else paths
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in read]
    recipe = (stamps, source.format, source.join_lines, source.silver_words)
    stored = cache / f"{crc32(repr(recipe).encode()):08x}.npz"
    if not stored.exists():
        texts = (text for path in paths for text in _read(path, source, cache))
        corpus = _encode(tqdm(texts, desc=f"reading {name}", unit=" paragraphs", disable=None))
        if not len(corpus.words):
            raise VerwijsError(f"{paths[0]}: no text to train on")
        arrays = {field.name: getattr(corpus, field.name) for field in fields(corpus)}
        arrays["spellings"] = np.frombuffer("\n".join(corpus.spellings).encode(), np.uint8)
        np.savez(stored.with_suffix(".partial.npz"), **arrays)
        stored.with_suffix(".partial.npz").replace(stored)
    arrays = dict(np.load(stored))
    return Corpus(arrays.pop("spellings").tobytes().decode().split("\n"), **arrays)


def _read(path: Path, source: Source, cache: Path) -> Iterator[str] | Iterator[LabelledText]:
    match source.format:
        case "text":
            return read_paragraphs(path, join_lines=source.join_lines)
        case "taught":
            return label_with_shipped_model(read_paragraphs(path, join_lines=source.join_lines))
        case "doubted":
            return doubted_sentences(read_paragraphs(path, join_lines=source.join_lines))
        case "conllu":
            return map(label_sentence, read_conllu(path))
        case "alpino":
            return read_alpino(path)
        case "labelled":
            return read_labelled(path)
        case "standoff":
            return read_standoff(path)
        case "written":
            return read_written(path)
        case "silver":
            parses = cache / f"{path.name.partition('.')[0]}-{source.silver_words}.parses"
            if not parses.exists():
                parse_sample(read_paragraphs(path), source.silver_words, parses)
            return read_silver(parses)


def _encode(paragraphs: Iterable[str | LabelledText]) -> Corpus:
    numbers: dict[str, int] = defaultdict(count().__next__)
    words, sentences, starts, labels = array("i"), array("i"), array("i"), array("h")
    for paragraph in paragraphs:
        tokens = words_of(paragraph if isinstance(paragraph, str) else paragraph.text)
        if not tokens:
            continue
        starts.append(len(words))
        sentences.extend(len(words) + start for start in sentence_starts(tokens))
        words.extend(map(numbers.__getitem__, tokens))
        if isinstance(paragraph, LabelledText):
            labels.extend(value for row in _label_rows(paragraph) for value in row)
    return Corpus(
        list(numbers),
        np.array(words),
        np.array(sentences),
        np.array(starts),
        np.array(labels).reshape(-1, len(UNLABELLED)),
    )


def _label_rows(paragraph: LabelledText) -> list[list[int]]:
    starts = [word.start() for word in WORD.finditer(paragraph.text)]
    index_at = {start: index for index, start in enumerate(starts)}
    rows = [list(UNLABELLED) for _ in starts]
    for start, tag, relation in paragraph.tags:
        if start in index_at:
            rows[index_at[start]][:USE_BITS] = tag_class(tag), relation_class(relation)
    for label in paragraph.labels:
        if (index := index_at.get(label.start)) is None:
            continue
        rows[index][USE_BITS] = sum(1 << USES.index(use) for use in label.uses)
        if label.antecedents:
            rows[index][POINTER] = bisect_right(starts, label.antecedents[0][0]) - 1 - index
        elif label.has_no_antecedent or USES_WITH_NOUN.isdisjoint(label.uses):
            rows[index][POINTER] = 0
    return rows
