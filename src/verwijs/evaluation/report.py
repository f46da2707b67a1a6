"""Picks the scores that each file allows, by what kind of file it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from verwijs.analyser.core import Analyser
from verwijs.checker.core import Checker
from verwijs.checker.filling import Filler
from verwijs.corpora.coreference import read_coreference
from verwijs.corpora.files import content_suffix, read_lines
from verwijs.corpora.labelled import LabelledText, read_labelled
from verwijs.corpora.syntax import label_sentence
from verwijs.corpora.treebank import read_conllu
from verwijs.errors import VerwijsError
from verwijs.evaluation import analysing
from verwijs.evaluation.baseline import SpacyBaseline
from verwijs.evaluation.cases import score_cases
from verwijs.evaluation.checking import TextScorer, restored_table
from verwijs.evaluation.tables import Table, class_table
from verwijs.model.runtime import ModelFolder

_LABELLED = {".conllu": "Treebank", ".jsonl": "Labelled items", ".conll": "Coreference"}
_SUFFIXES = (".txt", ".tsv", *_LABELLED)


def read_labelled_file(path: Path) -> Iterable[LabelledText]:
    match content_suffix(path):
        case ".conllu":
            return map(label_sentence, read_conllu(path))
        case ".conll":
            return read_coreference(path)
        case _:
            return read_labelled(path)


def evaluate(
    paths: Sequence[Path], model: ModelFolder, second_opinion: str | None, baseline: bool
) -> list[Table]:
    checker, analyser = Checker(model=model, second_opinion=second_opinion), Analyser(model)
    scorer = TextScorer(checker, Filler(model, second_opinion), analyser)
    labelled: dict[str, list[LabelledText]] = defaultdict(list)
    tables = []
    for path in tqdm(list(_files(paths)), "scoring", unit=" files", disable=None):
        suffix = content_suffix(path)
        if suffix == ".txt":
            scorer.add(path.name.partition(".")[0], "".join(read_lines(path)))
        elif suffix == ".tsv":
            tables.append(score_cases(path, checker))
        else:
            labelled[suffix] += read_labelled_file(path)
    for suffix, texts in labelled.items():
        tables += _labelled_tables(suffix, texts, analyser, baseline)
        if suffix == ".conllu":
            tables.append(restored_table(_LABELLED[suffix], [t.text for t in texts], scorer.filler))
    tables = [table for table in scorer.tables() + tables if table.rows]
    if not tables:
        raise VerwijsError(f"{paths[0]}: no labelled die, dat or het to score")
    return tables


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from (f for f in sorted(path.iterdir()) if content_suffix(f) in _SUFFIXES)
        elif content_suffix(path) in _SUFFIXES:
            yield path
        else:
            raise VerwijsError(f"{path}: expected a folder or one of {', '.join(_SUFFIXES)}")


def _labelled_tables(
    suffix: str, texts: list[LabelledText], analyser: Analyser, baseline: bool
) -> Iterator[Table]:
    name, has_uses = _LABELLED[suffix], suffix != ".conll"
    results = analysing.outcomes(texts, analyser.mentions)
    if has_uses:
        yield from analysing.use_tables(name, results)
        yield from analysing.calibration_tables(name, results)
    if suffix == ".conllu":
        hidden = analysing.outcomes(texts, analyser.mentions, blank=True)
        yield class_table(
            f"{name}: die/dat function, blanked", analysing.function_confusion(hidden)
        )
    yield analysing.antecedent_table(name, results)
    if baseline:
        results = analysing.outcomes(texts, SpacyBaseline().mentions)
        if suffix == ".conllu":
            yield from analysing.use_tables(f"{name}, spaCy", results)[::2]
        yield analysing.antecedent_table(f"{name}, spaCy", results)
