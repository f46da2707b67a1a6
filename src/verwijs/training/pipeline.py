"""From a configuration to a model folder. Whatever a killed run had finished is not done again."""

import shutil
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import torch

from verwijs.errors import VerwijsError
from verwijs.model.features import Featuriser
from verwijs.model.folder import MANIFEST, SHIPPED, Manifest
from verwijs.model.genders import GenderTable
from verwijs.model.wordlist import WordList
from verwijs.training.calibration import calibrate
from verwijs.training.config import Config, matching
from verwijs.training.corpus import Corpus, load_corpus
from verwijs.training.embeddings import commonest_words, initial_embeddings
from verwijs.training.export import export_model, import_model
from verwijs.training.learner import Learner
from verwijs.training.lexicon import build_gender_table
from verwijs.training.loop import run_stages, save_checkpoint
from verwijs.training.network import Network

_WORK = "unfinished-training"


def train(config: Config, data: Path, output: Path, start: Path | None = None) -> None:
    """Train a model into `output`: a new one, or a further trained copy of `start`."""
    work = output / _WORK
    if (output / MANIFEST).exists() and not work.exists():
        raise VerwijsError(f"{output} already holds a model; choose another --output")
    before = Manifest.load(start) if start else Manifest(embedding_step=0, trained_steps=0)
    dev_text, dev_labelled = matching(config.dev_text, data), matching(config.dev_labelled, data)
    sizes = [path.stat().st_size for s in config.sources.values() for path in s.paths(data)]
    # A run resumes only from a run with the same settings and the same text.
    run = work / f"{crc32(repr((config, sizes, start)).encode()):08x}"
    run.mkdir(parents=True, exist_ok=True)
    corpora = {name: load_corpus(name, s, data, work) for name, s in config.sources.items()}

    torch.manual_seed(config.seed)
    checkpoint = run / "checkpoint.pt"
    if not checkpoint.exists():
        if start:
            learner, featuriser = import_model(start), Featuriser.load(start)
        else:
            learner, featuriser = _new_model(config, corpora, data)
        featuriser.save(run)
        save_checkpoint(checkpoint, learner, 0)
    featuriser = Featuriser.load(run)
    learner = run_stages(config, corpora, featuriser, checkpoint)

    steps = before.trained_steps + config.steps
    export_model(learner, featuriser, replace(before, trained_steps=steps), output)
    calibrate(output, dev_text, dev_labelled)
    shutil.rmtree(work)


def _new_model(
    config: Config, corpora: dict[str, Corpus], data: Path
) -> tuple[Learner, Featuriser]:
    texts = {name: c for name, c in corpora.items() if config.sources[name].format == "text"}
    texts = texts or corpora
    if config.lexicons:
        lexicons = {data / name: weight for name, weight in config.lexicons.items()}
        genders = build_gender_table(
            lexicons, matching(config.gender_corrections, data), texts.values()
        )
    else:
        genders = GenderTable.load(SHIPPED)
    weighted = ((corpus, config.sources[name].vocabulary_weight) for name, corpus in texts.items())
    words = commonest_words(weighted, config.vocabulary_size)
    featuriser = Featuriser(WordList(words), genders)
    table = initial_embeddings(featuriser, words, [*texts.values()], config.pretrained_embeddings)
    return Learner(Network(), table), featuriser
