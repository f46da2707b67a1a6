"""Runs a model folder's ONNX graphs on passages, in batches of like length."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from verwijs.model.folder import EMBEDDINGS, ENCODER, HEADS, WHOLE_NETWORK

Rows = NDArray[np.int32]
Scores = NDArray[np.float32]

_WORDS_A_BATCH = 400  # more would not stay in the processor's cache
_LEAST_FILL = 0.8


def _open(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it keeps a plan for each length of passage
    return onnxruntime.InferenceSession(
        path,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # slower than the two steps it joins
    )


class Sessions:
    def __init__(self, folder: Path, format_version: int) -> None:
        self._embeddings = np.load(folder / EMBEDDINGS)
        # Format 1 has one graph, which goes from the embeddings of one passage to its answers.
        self._encoder = _open(folder / ENCODER) if format_version > 1 else None
        self._heads = _open(folder / (HEADS if self._encoder else WHOLE_NETWORK))
        self._states_name = self._heads.get_inputs()[0].name

    def run(
        self, passages: Sequence[Rows], targets: Sequence[NDArray[np.intp]]
    ) -> dict[int, list[Scores]]:
        """The scores for form, use and noun, by the number of each passage that has targets."""
        lengths = {n: len(rows) for n, rows in enumerate(passages) if len(targets[n])}
        return {
            number: self._heads.run(None, {self._states_name: states, "targets": targets[number]})
            for batch in _batches(lengths)
            for number, states in zip(
                batch, self._encode([passages[n] for n in batch]), strict=True
            )
        }

    def _encode(self, passages: list[Rows]) -> list[np.ndarray]:
        lengths = [len(rows) for rows in passages]
        padded = np.zeros((lengths[0], len(passages), passages[0].shape[1]), np.intp)
        for index, rows in enumerate(passages):
            padded[: len(rows), index] = rows
        states = self._embeddings.take(padded, 0)
        if self._encoder:
            [states] = self._encoder.run(None, {"embedded": states, "lengths": np.array(lengths)})
        return [states[:length, index] for index, length in enumerate(lengths)]


def _batches(lengths: dict[int, int]) -> Iterator[list[int]]:
    """Groups of passages, the longest first, that need little padding."""
    batch: list[int] = []
    for number in sorted(lengths, key=lengths.__getitem__, reverse=True):
        longest = lengths[batch[0]] if batch else 0
        is_full = len(batch) >= 4 and longest * len(batch) >= _WORDS_A_BATCH
        if is_full or lengths[number] < longest * (_LEAST_FILL if len(batch) >= 4 else 0.5):
            yield batch
            batch = []
        batch.append(number)
    if batch:
        yield batch
