"""Makes batches of passages, with words blanked, swapped and left alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from verwijs.model import features as rows
from verwijs.model.labels import FORMS
from verwijs.training.corpus import NO_POINTER, POINTER, UNLABELLED, Ints
from verwijs.training.network import REACH_AHEAD, REACH_BACK
from verwijs.training.passages import Passage

# One value for each pair, in the order of PAIRS.
_BLANK_RATE = np.array([1.0, 0.5, 0.2, 0.6, 0.7, 0.7, 0.7])
_SWAP_FACTOR = np.array([1.0, 1.0, 0.3, 0.8, 1.0, 1.0, 1.0])
_FORM_WEIGHT = np.array([1.0, 0.6, 0.4, 0.6, 0.6, 0.6, 0.6], np.float32)
_TRUSTED_WEIGHT, _SILVER_WEIGHT = 1.5, 0.3


@dataclass(frozen=True)
class Batch:
    """The first three have a row for each word, the rest one for each target."""

    features: Ints
    labels: Ints
    hidden: Ints
    """The embedding row of a word that is to be guessed, and 0 for any other."""
    targets: Ints
    is_neuter: np.ndarray
    form_weight: np.ndarray
    label_weight: np.ndarray


def batches(
    passages: list[Passage], words: int, hidden_share: float, random: np.random.Generator
) -> Iterator[Batch]:
    """Batches of about `words` words, each holding passages of like length."""
    typed = sorted((_as_typed(p, random) for p in passages), key=lambda p: len(p.features))
    ends = np.cumsum([len(passage.features) + 2 for passage in typed])
    count = max(1, round(ends[-1] / words))
    cuts = np.unique(np.searchsorted(ends, np.linspace(0, ends[-1], count + 1), side="right"))
    for index in random.permutation(len(cuts) - 1):
        yield _batch(typed[cuts[index] : cuts[index + 1]], hidden_share, random)


def _as_typed(passage: Passage, random: np.random.Generator) -> Passage:
    """Now and then, lose commas, capitals or the last full stop, as writers do."""
    commas, capitals, stop = random.random(3)
    shape = passage.features[:, rows.SHAPE_COLUMN]
    if capitals < 0.09:
        shape[shape != rows.UNCASED] = rows.UPPER if capitals < 0.02 else rows.LOWER
    keep = ~passage.is_comma if commas < 0.08 else np.ones(len(shape), bool)
    if stop < 0.1 and shape[-1] == rows.UNCASED:
        keep[-1] = False
    if keep.all() or not keep.any():
        return passage
    labels = passage.labels
    if labels is not None:
        labels, position, moved = labels.copy(), np.arange(len(keep)), np.cumsum(keep)
        noun = position + labels[:, POINTER]
        inside = (noun >= 0) & (noun < len(keep))
        distance = moved[np.where(inside, noun, 0)] - moved
        labels[:, POINTER] = np.where(inside, distance, NO_POINTER)
        labels = labels[keep]
    return replace(passage, features=passage.features[keep], labels=labels)


def _batch(passages: list[Passage], hidden_share: float, random: np.random.Generator) -> Batch:
    lengths = np.array([len(passage.features) for passage in passages])
    shape = (len(passages), lengths.max() + 2)
    features = np.full((*shape, rows.WIDTH), rows.marker(rows.END))
    features[:, 0] = rows.marker(rows.START)
    labels = np.full((*shape, len(UNLABELLED)), UNLABELLED)
    for index, passage in enumerate(passages):
        features[index, 1 : lengths[index] + 1] = passage.features
        if passage.labels is not None:
            labels[index, 1 : lengths[index] + 1] = passage.labels
    distance = labels[:, :, POINTER]
    noun = np.arange(shape[1]) + distance
    outside = (noun < 1) | (noun > lengths[:, None])
    distance[outside | (distance < -REACH_BACK) | (distance > REACH_AHEAD)] = NO_POINTER

    is_trusted = np.array([passage.is_trusted for passage in passages])
    form = features[:, :, 0].copy()
    is_target = form < len(FORMS)
    _corrupt(
        features, np.where(distance == NO_POINTER, np.arange(shape[1]), noun), is_trusted, random
    )
    targets = np.argsort(~is_target, axis=1, kind="stable")[:, : max(1, is_target.sum(1).max())]
    is_real = np.take_along_axis(is_target, targets, 1)
    form = np.take_along_axis(form, targets, 1) * is_real
    trust = np.where(is_trusted, _TRUSTED_WEIGHT, _SILVER_WEIGHT)
    hidden = _hide(features, hidden_share, random)
    return Batch(
        features,
        labels,
        hidden,
        targets,
        is_neuter=(form % 2).astype(np.float32),
        form_weight=_FORM_WEIGHT[form // 2] * is_real,
        label_weight=(trust[:, None] * is_real).astype(np.float32),
    )


def _hide(features: Ints, share: float, random: np.random.Generator) -> Ints:
    """Guessing words teaches meaning, and keeps the network from learning sentences by heart.

    A hidden word keeps its gender, or the form of the words that go with it could not be known.
    """
    word = features[:, :, 1]
    hidden: Ints = word * ((word >= rows.FIRST_WORD) & (random.random(word.shape) < share))
    features[hidden > 0, : rows.GENDER_COLUMN] = rows.UNKNOWN
    return hidden


def _corrupt(
    features: Ints, noun: Ints, is_trusted: np.ndarray, random: np.random.Generator
) -> None:
    """Blank words in some passages, as `fill` sees them, and swap words in the others."""
    form = features[:, :, 0].copy()
    is_target = form < len(FORMS)
    pair = form // 2 * is_target
    mode = random.random((len(form), 1))
    is_blanked = mode < np.where(is_trusted, 0.25, 0.5)[:, None]
    is_clean = is_trusted[:, None] & (mode > 0.55)
    draw = random.random(form.shape)
    # A writer who is wrong about a noun tends to be wrong in each word that goes with it.
    draw = np.where(random.random(mode.shape) < 0.5, np.take_along_axis(draw, noun, 1), draw)
    blank = is_target & is_blanked & (draw < _BLANK_RATE[pair])
    swap_rate = random.uniform(0.12, 0.38, mode.shape) * _SWAP_FACTOR[pair]
    swap = is_target & ~is_blanked & ~is_clean & (draw < swap_rate)
    features[swap, : rows.SHAPE_COLUMN] = (form[swap] ^ 1)[:, None]
    features[blank] = (rows.FIRST_BLANK + pair[blank])[:, None]
    features[blank, rows.SHAPE_COLUMN] = rows.UNCASED
