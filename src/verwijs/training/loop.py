"""Trains through the configured stages, and picks up where a killed run stopped."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from verwijs.model.features import Featuriser
from verwijs.training.batches import Batch, batches
from verwijs.training.config import Config, Stage
from verwijs.training.corpus import Corpus
from verwijs.training.learner import Learner
from verwijs.training.passages import PassageStream

_WARM_UP_STEPS = 60
_STEPS_A_DRAW = 50
_SECONDS_A_CHECKPOINT = 60


def save_checkpoint(path: Path, learner: Learner, step: int) -> None:
    partial = path.with_suffix(".partial")
    torch.save(learner.state() | {"step": step}, partial)
    partial.replace(path)


def load_checkpoint(path: Path) -> tuple[Learner, int]:
    state = torch.load(path, map_location="cpu", weights_only=True)
    return Learner.from_state(state), state["step"]


def run_stages(
    config: Config, corpora: dict[str, Corpus], featuriser: Featuriser, checkpoint: Path
) -> Learner:
    learner, step = load_checkpoint(checkpoint)
    if step >= config.steps:
        return learner
    if step:
        print(f"Resuming at step {step} of {config.steps}", file=sys.stderr)
    saved_at, recent = time.monotonic(), defaultdict(list)
    schedule = _schedule(config, corpora, featuriser, step)
    for batch, rate, stage in tqdm(schedule, "training", config.steps, initial=step, disable=None):
        step += 1
        for name, loss in learner.step(batch, rate).items():
            recent[name].append(loss)
        if stage.averaged:
            learner.add_to_mean()
        if step == config.steps:
            learner.take_mean()
        if time.monotonic() - saved_at > _SECONDS_A_CHECKPOINT or step == config.steps:
            save_checkpoint(checkpoint, learner, step)
            losses = ", ".join(f"{name} {np.mean(values):.4f}" for name, values in recent.items())
            tqdm.write(f"step {step} of {config.steps}: {losses}", sys.stderr)
            saved_at, recent = time.monotonic(), defaultdict(list)
    return learner


def _schedule(
    config: Config, corpora: dict[str, Corpus], featuriser: Featuriser, step: int
) -> Iterator[tuple[Batch, float, Stage]]:
    """Each batch after `step`, with its learning rate and its stage."""
    streams = {
        name: PassageStream(corpus, config.sources[name], featuriser, config.seed + number)
        for number, (name, corpus) in enumerate(corpora.items())
    }
    random = np.random.default_rng([config.seed, step])
    first = 0
    for number, stage in enumerate(config.stages):
        shares = {name: source.share(number) for name, source in config.sources.items()}
        words = {n: config.batch_words * s / sum(shares.values()) for n, s in shares.items()}
        for name, stream in streams.items():
            stream.skip(int(words[name] * min(step - first, stage.steps)))
        last = first + stage.steps
        while step < last:
            steps = min(_STEPS_A_DRAW, last - step)
            drawn = [p for name in streams for p in streams[name].take(int(words[name] * steps))]
            made = batches(drawn, config.batch_words, stage.hidden_words, random)
            for batch in islice(made, steps):
                rate = np.interp(step, [first, last], [stage.start_rate, stage.end_rate])
                step += 1
                warmth = min(1, step / min(_WARM_UP_STEPS, config.steps / 4))
                yield batch, float(rate) * warmth, stage
        first = last
