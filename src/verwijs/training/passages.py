"""Draws training passages from one source, favouring those with a choice to learn from."""

from dataclasses import dataclass

import numpy as np

from verwijs.model.features import Featuriser
from verwijs.model.labels import FORMS
from verwijs.training.config import Source
from verwijs.training.corpus import Corpus, Ints
from verwijs.training.swapping import NounSwapper

_LONGEST = 160
_CUT_RATE = 0.3
_RARE = 5e-5


@dataclass(frozen=True)
class Passage:
    features: Ints
    labels: Ints | None
    is_comma: np.ndarray
    is_trusted: bool


class PassageStream:
    """An endless shuffled stream. Each epoch cuts the text into passages anew."""

    def __init__(self, corpus: Corpus, source: Source, featuriser: Featuriser, seed: int) -> None:
        self._corpus = corpus
        self._is_trusted = source.format in ("conllu", "alpino", "labelled", "standoff")
        self._is_read_whole = self._is_trusted or source.format in ("doubted", "written")
        self._random = np.random.default_rng(seed)
        self._queue: list[list[int]] = []
        self._views = np.array(
            [
                [featuriser.features(word, as_unseen=as_unseen) for word in corpus.spellings]
                for as_unseen in (False, True)
            ],
            np.int32,
        )
        self._is_comma = np.array([word == "," for word in corpus.spellings])
        # Rare words are often shown as unseen, so that the network learns to read endings.
        frequency = np.bincount(corpus.words) / max(len(corpus.words), 1e6)
        self._unseen_rate = 0.01 + 0.3 / (1 + frequency * 3e5)
        is_noun = np.array(
            [word[0].isupper() or featuriser.genders.look_up(word).head == word
             for word in corpus.spellings]
        )  # fmt: skip
        self._swapper = NounSwapper(corpus, featuriser.genders, frequency < _RARE)
        self._interest = self._cumulative_interest(is_noun & (frequency < 3e-3))

    def _cumulative_interest(self, is_noun: np.ndarray) -> np.ndarray:
        """Both forms of a pair count alike, or the choice of passages would bias the answer."""
        words = self._corpus.words
        by_form = np.zeros(len(FORMS) + 1, np.float32)
        by_form[:-1] = [0.35, 0.35, 0.3, 0.3, 0.06, 0.06] + [0.4] * (len(FORMS) - 6)
        form = np.minimum(self._views[0, :, 0], len(FORMS))
        interest = by_form[form][words]
        after_noun = np.roll((is_noun | self._is_comma)[words], 1)
        interest[(form < 2)[words] & after_noun] = 1
        return np.concatenate([[0], np.cumsum(interest, dtype=np.float64)])

    def _next_epoch(self) -> list[list[int]]:
        corpus, random = self._corpus, self._random
        cut_rate = 0 if self._is_read_whole else _CUT_RATE
        cuts = corpus.sentence_starts[random.random(len(corpus.sentence_starts)) < cut_rate]
        starts = np.union1d(cuts, corpus.paragraph_starts)
        ends = np.minimum(np.append(starts[1:], len(corpus.words)), starts + _LONGEST)
        density = (self._interest[ends] - self._interest[starts]) / (ends - starts + 2)
        keep_rate = 1 if self._is_read_whole else (density / 0.035) ** 1.5
        keep = random.random(len(starts)) < keep_rate
        spans = np.stack([starts, ends], 1)
        shuffled: list[list[int]] = random.permutation(
            spans[keep] if keep.any() else spans
        ).tolist()
        return shuffled

    def skip(self, words: int) -> None:
        """Pass over what a run had seen before it was stopped."""
        while words > 0:
            start, end = self._next_span()
            words -= end - start + 2

    def _next_span(self) -> list[int]:
        self._queue = self._queue or self._next_epoch()
        return self._queue.pop()

    def take(self, words: int) -> list[Passage]:
        passages = []
        while words > 0:
            start, end = self._next_span()
            words -= end - start + 2
            spellings = self._swapper.swap(self._corpus.words[start:end], self._random)
            view = self._random.random(end - start) < self._unseen_rate[spellings]
            labels = self._corpus.labels[start:end] if len(self._corpus.labels) else None
            features = self._views[view.astype(int), spellings]
            passages.append(Passage(features, labels, self._is_comma[spellings], self._is_trusted))
        return passages
