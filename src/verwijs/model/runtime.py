"""From the words of passages to the network's predictions."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from verwijs.errors import VerwijsError
from verwijs.model import features
from verwijs.model.folder import SHIPPED, Manifest
from verwijs.model.labels import FORMS, HET_PRONOUN_USES, KINDS
from verwijs.model.sessions import Rows, Scores, Sessions
from verwijs.text.passages import Passage

ModelFolder = str | PathLike[str] | None

_PACK = struct.Struct(f"{features.WIDTH}i").pack
_START, _END = (_PACK(*features.marker(row)) for row in (features.START, features.END))
_CACHED_WORDS = 40_000
_WORDS_READ_AHEAD = 12_000
_FORM_OF_ROW = FORMS + ("",) * len(KINDS)


class Prediction(NamedTuple):
    """What the network says about one word of a pair. All scores are log odds."""

    position: int
    form: str
    """The word as written, normalised; empty for a blank."""
    neuter: float
    uses: Scores
    pointer: Scores
    """A score for each word of the passage. The word's own stands for "no noun"."""


class Model:
    """A loaded model folder. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.load(folder)
        try:
            self._featuriser = features.Featuriser.load(folder)
            self._sessions = Sessions(folder, self.manifest.format_version)
        except Exception as error:  # ONNX Runtime's errors share no other base class
            raise VerwijsError(f"{folder} is a damaged model folder: {error}") from error
        self.genders = self._featuriser.genders
        self.vocabulary = self._featuriser.vocabulary
        self._packed = lru_cache(_CACHED_WORDS)(self._pack)

    def _pack(self, word: str) -> bytes:
        return _PACK(*self._featuriser.features(word))

    def read(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Prediction]]]:
        """Each passage with the predictions for its own words."""
        for passage, predictions in self.read_with_context(passages):
            yield passage, [p for p in predictions if p.position in passage.own]

    def read_with_context(
        self, passages: Iterable[Passage]
    ) -> Iterator[tuple[Passage, list[Prediction]]]:
        """Also predicts for words shared with a neighbour. Reads ahead, to fill batches."""
        for some in _windows(passages):
            yield from zip(some, self.predict([passage.words for passage in some]), strict=True)

    def predict(self, passages: Sequence[Sequence[str]]) -> list[list[Prediction]]:
        """For each list of words, a prediction for each word of a pair and for each blank."""
        rows = [self._rows(words) for words in passages]
        targets = [(some[:, 0] < len(_FORM_OF_ROW)).nonzero()[0] for some in rows]
        predictions: list[list[Prediction]] = [[] for _ in rows]
        for number, (neuter, uses, pointer) in self._sessions.run(rows, targets).items():
            predictions[number] += map(
                Prediction,
                (targets[number] - 1).tolist(),
                [_FORM_OF_ROW[row] for row in rows[number][targets[number], 0].tolist()],
                neuter.tolist(),
                self._tempered(uses),
                pointer[:, 1:-1] / self.manifest.pointer_temperature,
            )
        return predictions

    def _tempered(self, uses: Scores) -> Scores:
        uses = uses / self.manifest.use_temperature
        of_het = uses[:, -len(HET_PRONOUN_USES) :]
        of_het += (of_het.max(1, keepdims=True) - of_het) * (1 - 1 / self.manifest.het_temperature)
        return uses

    def _rows(self, words: Sequence[str]) -> Rows:
        packed = b"".join([_START, *map(self._packed, words), _END])
        return np.frombuffer(packed, np.int32).reshape(-1, features.WIDTH)


def _windows(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    window, words = [], 0
    for passage in passages:
        window.append(passage)
        words += len(passage.words)
        if words >= _WORDS_READ_AHEAD:
            yield window
            window, words = [], 0
    yield window


def load_model(folder: ModelFolder = None) -> Model:
    """The model in `folder`, or the shipped one. A process loads each model once."""
    return _load_once(SHIPPED if folder is None else Path(folder).resolve())


_load_once = cache(Model)


def probabilities(scores: Scores) -> Scores:
    odds: Scores = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds
