"""One encoder, and three answers about each target word: its form, its use and its noun."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from verwijs.model.labels import USES
from verwijs.training.syntax_classes import RELATION_CLASSES, TAG_CLASSES

EMBEDDING_SIZE = 160
REACH_BACK, REACH_AHEAD = 72, 24
_HIDDEN, _LAYERS = 192, 3
_STATE = 3 * _HIDDEN
_QUERY, _HEADS, _KEY, _POINTER_KEY, _VALUE = 256, 4, 24, 64, 128
_DISTANCES = REACH_BACK + REACH_AHEAD + 1
_DROPOUT = 0.1


class Answers(NamedTuple):
    neuter: Tensor
    """The log odds that the neuter form is right."""
    uses: Tensor
    pointer: Tensor
    """A score for each word of the passage. A word without a noun points at itself."""


class _Block(nn.Module):
    """Adds what attention found to a target's state, and thinks it over."""

    def __init__(self) -> None:
        super().__init__()
        self.take = nn.Linear(_VALUE, _QUERY)
        self.think = nn.Sequential(
            nn.LayerNorm(_QUERY), nn.Linear(_QUERY, 384), nn.ReLU(), nn.Linear(384, _QUERY)
        )

    def forward(self, query: Tensor, found: Tensor) -> Tensor:
        query = query + self.take(found)
        result: Tensor = query + self.think(query)
        return result


class Network(nn.Module):
    """Takes embedded words, so that the large table can be stored and trained apart."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Sequential(nn.Linear(3 * EMBEDDING_SIZE, _HIDDEN), nn.LayerNorm(_HIDDEN))
        self.layers = nn.ModuleList(
            nn.LSTM(_HIDDEN * (2 if layer else 1), _HIDDEN, bidirectional=True)
            for layer in range(_LAYERS)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(2 * _HIDDEN) for _ in range(_LAYERS))
        self.memory = nn.Linear(_STATE, _HEADS * _KEY + _POINTER_KEY + _VALUE)
        self.query = nn.Sequential(nn.Linear(_STATE, _QUERY), nn.LayerNorm(_QUERY))
        self.look = nn.Linear(_QUERY, _HEADS * _KEY)
        self.look_distance = nn.Embedding(_DISTANCES, _HEADS)
        self.after_look = _Block()
        self.point = nn.Sequential(
            nn.LayerNorm(_QUERY), nn.Linear(_QUERY, _POINTER_KEY + _DISTANCES)
        )
        self.after_point = _Block()
        self.answer = nn.Sequential(nn.LayerNorm(_QUERY), nn.Linear(_QUERY, 1 + len(USES)))
        self.syntax = nn.Linear(_STATE, TAG_CLASSES + RELATION_CLASSES)
        self.hidden_word = nn.Linear(_STATE, EMBEDDING_SIZE, bias=False)
        nn.init.zeros_(self.hidden_word.weight)
        self._prefer_what_is_near()

    @torch.no_grad()
    def _prefer_what_is_near(self) -> None:
        distance = (torch.arange(_DISTANCES) - REACH_BACK).abs().log1p()
        self.look_distance.weight.copy_(-distance[:, None] * torch.linspace(0.5, 2, _HEADS))
        self.get_parameter("point.1.bias")[_POINTER_KEY:] = -1.5 * distance

    def _drop(self, states: Tensor) -> Tensor:
        """Dropout with one mask for a whole passage, which is far cheaper to draw."""
        if not self.training:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[:1]), _DROPOUT)

    def encode(self, embedded: Tensor) -> Tensor:
        """From (words, passages, features, embedding) to (passages, words, state)."""
        layers = [lambda words, layer=layer: layer(words)[0] for layer in self.layers]
        return self.read(self.mix(join_features(embedded)), layers).transpose(0, 1).contiguous()

    def read(self, words: Tensor, layers: Sequence[Callable[[Tensor], Tensor]]) -> Tensor:
        """The residual stack. Export passes in its own form of the layers."""
        normed, total = words, None
        for layer, norm in zip(layers, self.norms, strict=True):
            output = layer(self._drop(normed))
            total = output if total is None else total + output
            normed = norm(total)
        return self._drop(torch.cat([normed, words], 2))

    def decide(self, states: Tensor, targets: Tensor) -> Answers:
        """Answer for `targets`, which are positions shaped (passages, targets)."""
        keys, pointer_keys, values = self.memory(states).split(
            [_HEADS * _KEY, _POINTER_KEY, _VALUE], 2
        )
        query = self.query(states.gather(1, targets[:, :, None].expand(-1, -1, _STATE)))
        offset = torch.arange(states.shape[1], device=states.device) - targets[:, :, None]
        distance = (offset + REACH_BACK).clamp(0, _DISTANCES - 1)
        too_far = (distance != offset + REACH_BACK).to(states.dtype) * -1e4

        scores = _by_head(self.look(query)) @ _by_head(keys).transpose(2, 3) / _KEY**0.5
        scores = scores + self.look_distance(distance).permute(0, 3, 1, 2) + too_far[:, None]
        found = (scores.softmax(3) @ _by_head(values)).transpose(1, 2).flatten(2)
        query = self.after_look(query, found)

        wanted, by_distance = self.point(query).split([_POINTER_KEY, _DISTANCES], 2)
        pointer = wanted @ pointer_keys.transpose(1, 2) / _POINTER_KEY**0.5
        pointer = pointer + by_distance.gather(2, distance) + too_far
        answer = self.answer(self.after_point(query, pointer.softmax(2) @ values))
        return Answers(answer[:, :, 0], answer[:, :, 1:], pointer)


def join_features(embedded: Tensor) -> Tensor:
    """The word's beginning and its ending side by side, with the sum of its other features."""
    first, last, *others = torch.split(embedded.flatten(2), EMBEDDING_SIZE, 2)
    return torch.cat([first, last, sum(others[1:], others[0])], 2)


def _by_head(vectors: Tensor) -> Tensor:
    return vectors.reshape(vectors.shape[0], vectors.shape[1], _HEADS, -1).transpose(1, 2)
