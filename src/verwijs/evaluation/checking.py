"""Scores the checker on running text, by blanking and swapping the writer's words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from verwijs.analyser.core import Analyser
from verwijs.checker.core import Checker
from verwijs.checker.filling import Filler
from verwijs.evaluation.metrics import Share
from verwijs.evaluation.tables import Cell, Table
from verwijs.model.labels import KINDS, PAIR_OF
from verwijs.text.edits import apply_edits
from verwijs.text.words import BLANK, WORD, Span, match_case

_SWAP_EVERY = 4
SWAPPED_TOGETHER = (KINDS[:1], ("de/het",), tuple(k for k in KINDS[1:] if k != "de/het"))

Scores = dict[str, Share]


def words_of_kinds(text: str, kinds: Collection[str]) -> list[Span]:
    return [
        Span(*match.span(), match[0])
        for match in WORD.finditer(text)
        if (pair := PAIR_OF.get(match[0].lower())) and pair.kind in kinds
    ]


def blanked(text: str) -> tuple[str, list[Span]]:
    """The text with every die and dat blanked, and the words that stood there."""
    text = text.replace(BLANK, "---")
    words = words_of_kinds(text, ["die/dat"])
    return apply_edits(text, ((word.start, word.end, BLANK) for word in words)), words


def swapped(text: str, kinds: Collection[str]) -> tuple[str, dict[int, Span]]:
    """The text with every fourth word of each kind swapped, and the originals by new offset."""
    words = [w for k in kinds for w in words_of_kinds(text, [k])[_SWAP_EVERY - 1 :: _SWAP_EVERY]]
    edits, originals, shift = [], {}, 0
    for word in sorted(words, key=lambda word: word.start):
        form = word.text.lower()
        wrong = match_case(PAIR_OF[form].other(form), word.text)
        edits.append((word.start, word.end, wrong))
        originals[word.start + shift] = word
        shift += len(wrong) - len(word.text)
    return apply_edits(text, edits), originals


def restored(text: str, filler: Filler, context: str = "") -> Share:
    """How many blanked die and dat `fill` gets right. Those in the context do not count."""
    gaps, words = blanked(context + text)
    answers = zip(words, filler.answers(gaps), strict=True)
    return Share.of(w.text.lower() == a.lower() for w, a in answers if w.start >= len(context))


def restored_table(name: str, sentences: Sequence[str], filler: Filler) -> Table:
    pairs = pairwise(["", *sentences])
    share = sum((restored(text, filler, before + " ") for before, text in pairs), Share())
    rows: list[list[Cell]] = [[share.total, share.per(100)]] if share.total else []
    return Table(f"{name}: die/dat restored", ["die/dat", "blanked %"], rows)


@dataclass
class TextScorer:
    checker: Checker
    filler: Filler
    analyser: Analyser
    genres: dict[str, Scores] = field(default_factory=dict)

    def add(self, genre: str, text: str) -> None:
        scores = self.genres.setdefault(genre, defaultdict(Share))
        scores["blanked"] += restored(text, self.filler)
        alarms = self.checker.check(text)
        scores["alarms"] += Share(len(alarms), len(text.split()))
        for kind in KINDS:
            count = sum(alarm.kind == kind for alarm in alarms)
            scores[f"alarms {kind}"] += Share(count, len(words_of_kinds(text, [kind])))
        use_at = {mention.start: mention.use for mention in self.analyser.mentions(text)}
        for kinds in SWAPPED_TOGETHER:
            wrong, originals = swapped(text, kinds)
            found = {finding.start for finding in self.checker.check(wrong)}
            for start, word in originals.items():
                pair = PAIR_OF[form := word.text.lower()]
                groups = [f"caught {pair.kind}"]
                if pair.kind == "die/dat":
                    groups += [
                        f"by {use_at[word.start]}",
                        f"by {pair.other(form)} written for {form}",
                    ]
                for group in groups:
                    scores[group] += Share(start in found, 1)

    def tables(self) -> list[Table]:
        if not self.genres:
            return []
        total = _summed(self.genres.values())
        genres = self.genres | ({"all": total} if len(self.genres) > 1 else {})
        return [_genre_table(genres), _pair_table(total), _flip_table(total)]


def _summed(all_scores: Iterable[Scores]) -> Scores:
    total: Scores = defaultdict(Share)
    for scores in all_scores:
        for name, share in scores.items():
            total[name] += share
    return total


def _genre_table(genres: Mapping[str, Scores]) -> Table:
    columns = ["genre", "words", "die/dat", "blanked %", "alarms per 1,000 die/dat"]
    columns += ["all alarms per 1,000 words", "flips", "caught %"]
    rows: list[list[Cell]] = [
        [
            genre,
            scores["alarms"].total,
            scores["blanked"].total,
            scores["blanked"].per(100),
            scores["alarms die/dat"].per(1000),
            scores["alarms"].per(1000),
            scores["caught die/dat"].total,
            scores["caught die/dat"].per(100),
        ]
        for genre, scores in genres.items()
    ]
    return Table("die/dat by genre", columns, rows)


def _pair_table(total: Scores) -> Table:
    rows: list[list[Cell]] = []
    for kind in KINDS:
        alarms, caught = total[f"alarms {kind}"], total[f"caught {kind}"]
        rows.append([kind, alarms.total, alarms.per(1000), caught.total, caught.per(100)])
    return Table("By pair", ["pair", "words", "alarms per 1,000", "flips", "caught %"], rows)


def _flip_table(total: Scores) -> Table:
    rows: list[list[Cell]] = [
        [name.removeprefix("by "), share.total, share.per(100)]
        for name, share in sorted(total.items(), key=lambda item: ("for" in item[0], item[0]))
        if name.startswith("by ")
    ]
    note = "The function is the analyser's own reading of the untouched text."
    return Table("Flipped die/dat", ["function or direction", "flips", "caught %"], rows, note)
