"""Works out the gender table from the lexicons' votes and the articles in the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from verwijs.corpora.files import read_lines
from verwijs.errors import VerwijsError
from verwijs.model.genders import Gender, GenderTable
from verwijs.text.words import normalise
from verwijs.training.corpus import Corpus

_GENDERS = {"de": [Gender.DE], "het": [Gender.HET], "both": [Gender.DE, Gender.HET]}
_PREPOSITIONS = "van in op voor met aan over bij uit naar door tot onder tegen".split()
_AFTER_A_NOUN = [*_PREPOSITIONS, ".", ",", "?", "is", "dat", "die", "te", "wordt", "heeft", "niet"]
_ENOUGH_ARTICLES = 12
_SHARE_OF_A_SECOND_GENDER = 0.15

Votes = dict[str, dict[Gender, float]]


def build_gender_table(
    lexicons: Mapping[Path, float], corrections: Iterable[Path], corpora: Iterable[Corpus]
) -> GenderTable:
    votes: Votes = defaultdict(lambda: defaultdict(float))
    name_votes: Votes = defaultdict(lambda: defaultdict(float))
    for path, weight in lexicons.items():
        for form, gender, trust in _entries(path):
            ballot = (votes if form[:1].islower() else name_votes)[normalise(form)]
            ballot[gender] += weight * trust
    articles: Counter[tuple[str, str]] = Counter()
    for corpus in corpora:
        articles.update(_articles(corpus))
    table = {
        noun: _decide(ballot, articles["de", noun], articles["het", noun])
        for noun, ballot in (name_votes | votes).items()
    }
    for path in corrections:
        for noun, gender in _corrections(path):
            table[noun] = gender | table.get(noun, gender) & Gender.PLURAL
    return GenderTable.of(table)


def _rows(path: Path, *names: str) -> Iterator[list[str]]:
    for line_number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        columns = [column.strip() for column in line.split("\t")]
        if len(columns) != len(names):
            raise VerwijsError(f"{path}:{line_number}: expected {', '.join(names)}")
        yield columns


def _corrections(path: Path) -> Iterator[tuple[str, Gender]]:
    for noun, article in _rows(path, "noun", "gender"):
        if article not in _GENDERS:
            raise VerwijsError(f"{path}: {noun}: expected de, het or both, not {article!r}")
        yield normalise(noun), Gender(sum(_GENDERS[article]))


def _entries(path: Path) -> set[tuple[str, Gender, float]]:
    entries = set()
    for form, _, gender, number, note in _rows(path, "form", "lemma", "gender", "number", "note"):
        trust = 0.3 if note.startswith("head=") else 1.0  # guessed from a presumed head word
        for reading in [Gender.PLURAL] if number == "pl" else _GENDERS.get(gender, []):
            entries.add((form, reading, trust))
    return entries


def _articles(corpus: Corpus) -> Iterable[tuple[str, str]]:
    """Each article with its word, where the neighbours make it all but certain to be its noun."""
    spellings = np.array(corpus.spellings, dtype=object)

    def among(words: list[str]) -> np.ndarray:
        return np.asarray(np.isin(spellings, words)[corpus.words])

    found = np.flatnonzero(
        among(_PREPOSITIONS)[:-3] & among(["de", "het"])[1:-2] & among(_AFTER_A_NOUN)[3:]
    )
    return zip(spellings[corpus.words[found + 1]], spellings[corpus.words[found + 2]], strict=True)


def _decide(ballot: dict[Gender, float], de: int, het: int) -> Gender:
    strongest = max(ballot.values())
    gender = Gender(sum(reading for reading, votes in ballot.items() if votes >= 0.4 * strongest))
    if de + het < _ENOUGH_ARTICLES:
        return gender
    if het / (de + het) >= _SHARE_OF_A_SECOND_GENDER:
        gender |= Gender.HET
    elif het == 0 and de >= 4 * _ENOUGH_ARTICLES and gender & Gender.DE:
        gender &= ~Gender.HET
    if de / (de + het) >= _SHARE_OF_A_SECOND_GENDER and not gender & Gender.PLURAL:
        gender |= Gender.DE
    elif de == 0 and het >= 4 * _ENOUGH_ARTICLES:
        gender &= ~Gender.DE
    return gender
