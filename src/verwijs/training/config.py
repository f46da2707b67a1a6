"""The training configuration, a TOML file. docs/training.md describes each key."""

import glob
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, ValidationError

from verwijs.corpora.files import content_suffix
from verwijs.errors import VerwijsError

SHIPPED_CONFIG = Path(__file__).with_name("shipped.toml")
Format = Literal[
    "text", "taught", "doubted", "silver", "conllu", "alpino", "labelled", "standoff", "written"
]

_OWN_FILE = "verwijs:"
_FINE_TUNING_RATE = 0.05
_BYTES_A_STEP = 8_000  # about three passes over the text


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(_Section):
    files: list[str]
    format: Format = "text"
    shares: list[NonNegativeFloat] = Field(default=[1.0], min_length=1)
    """Its share of the training words in each stage; the last goes for any later stages."""
    vocabulary_weight: float = 1.0
    join_lines: bool = False
    silver_words: int = 100_000

    def share(self, stage: int) -> float:
        return self.shares[min(stage, len(self.shares) - 1)]

    def paths(self, data: Path) -> list[Path]:
        return matching(self.files, data)


class Stage(_Section):
    steps: int = Field(gt=0)
    start_rate: float = 1.0
    end_rate: float = 0.0
    """The learning rate goes in a straight line between these multiples of the base rate."""
    hidden_words: float = Field(default=0.0, ge=0, le=0.5)
    """The share of ordinary words that the network must guess from their context."""
    averaged: bool = False
    """The finished model is the mean of the weights over the stages that set this."""


class Config(_Section):
    seed: int = 0
    batch_words: int = Field(default=6144, gt=0)
    vocabulary_size: int = 64_000
    pretrained_embeddings: str = ""
    lexicons: dict[str, float] = {}
    """Each noun lexicon, with the weight of its vote."""
    gender_corrections: list[str] = []
    dev_text: list[str] = []
    dev_labelled: list[str] = []
    stages: list[Stage] = Field(min_length=1)
    sources: dict[str, Source] = Field(min_length=1)

    @property
    def steps(self) -> int:
        return sum(stage.steps for stage in self.stages)

    def with_steps(self, steps: int) -> "Config":
        """The same stages, stretched or shrunk to about `steps` in all."""
        stages = [
            stage.model_copy(update={"steps": max(1, round(stage.steps * steps / self.steps))})
            for stage in self.stages
        ]
        return self.model_copy(update={"stages": stages})


def matching(patterns: Iterable[str], data: Path) -> list[Path]:
    paths = []
    for pattern in patterns:
        folder = SHIPPED_CONFIG.parent if pattern.startswith(_OWN_FILE) else data
        relative = pattern.removeprefix(_OWN_FILE)
        if not (found := sorted(glob.glob(relative, root_dir=folder))):  # noqa: PTH207
            raise VerwijsError(f"no training file matches {folder / relative}")
        paths += [folder / name for name in found]
    return paths


def config_for_texts(paths: Iterable[Path], from_scratch: bool) -> Config:
    """Settings for a user's own text: gentle ones, unless the model is new."""
    files = []
    for path in paths:
        inside = sorted(path.rglob("*")) if path.is_dir() else [path]
        if not (texts := [file for file in inside if content_suffix(file) in (".txt", ".jsonl")]):
            raise VerwijsError(f"{path}: expected .txt or .jsonl files, plain or compressed")
        files += texts
    steps = 5 + sum(file.stat().st_size for file in files) // _BYTES_A_STEP
    return Config(
        stages=[Stage(steps=steps, start_rate=1 if from_scratch else _FINE_TUNING_RATE)],
        sources={"text": Source(files=[glob.escape(str(f)) for f in files], format="taught")},
    )


def load_config(path: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise VerwijsError(f"{path}: {key}: {first['msg']}") from error
    except (OSError, ValueError) as error:
        raise VerwijsError(f"{path}: {error}") from error
