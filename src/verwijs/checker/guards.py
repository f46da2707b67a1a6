"""Places where the checker keeps quiet, whatever the network thinks."""

from bisect import bisect_right
from dataclasses import replace

from verwijs.checker.reasons import Reason
from verwijs.model.wordlist import WordList
from verwijs.text.language import dutch_lead, is_afrikaans, is_foreign_word
from verwijs.text.passages import Passage
from verwijs.text.sentences import sentence_starts
from verwijs.text.words import OPAQUE, normalise

_NEARBY = 10
_OPENS_A_CLAUSE = frozenset('.!?:;"(-[|>)')


def is_off_limits(passage: Passage, position: int, reason: Reason, vocabulary: WordList) -> bool:
    """Whether the word is part of a name, is talked about, or stands in text that is not Dutch."""
    passage = replace(passage, words=[match[0] for match in passage.matches])  # as written
    starts = [*sentence_starts(passage.words), len(passage.words)]
    number = bisect_right(starts, position)
    first, last = starts[number - 1], starts[number]
    before = [normalise(word) for word in passage.words[max(first, position - _NEARBY) : position]]
    after = [normalise(word) for word in passage.words[position + 1 : last][:_NEARBY]]
    return (
        _is_mentioned(passage, position, before, after)
        or _is_in_name(passage, position, before)
        or _goes_with_a_name(passage, position, reason)
        or _is_foreign(before, after, reason, vocabulary)
        or (after[:1] == [OPAQUE] and not reason.refers_back and reason.rule != "conjunction")
        or (OPAQUE in before[-2:] and reason.noun is None and reason.rule != "conjunction")
    )


def _is_mentioned(passage: Passage, position: int, before: list[str], after: list[str]) -> bool:
    """As in: het woord ‘die’; de- en het-woorden; die of dat."""
    word = passage.matches[position]
    if before[-1:] == after[:1] == ['"'] or word.string.startswith("-", word.end()):
        return True
    pairs = ({"die", "dat"}, {"de", "het"}, {"deze", "dit"})
    return any(
        len(side) == 2 and side[0] in ("of", "/") and {word[0].lower(), side[1]} in pairs
        for side in (after[:2], before[::-1][:2])
    )


def _is_in_name(passage: Passage, position: int, before: list[str]) -> bool:
    """A capital in the middle of a sentence, with another after it: café De Zon."""
    word, following = passage.words[position], passage.words[position + 1 : position + 2]
    if not word.istitle() or not before or before[-1] in _OPENS_A_CLAUSE:
        return False
    return any(other[0].isupper() for other in following)


def _goes_with_a_name(passage: Passage, position: int, reason: Reason) -> bool:
    """A name takes the article of what it names, not of its words: het Jungle World."""
    if reason.refers_back or reason.rule == "conjunction" or passage.words[position].isupper():
        return False
    noun = position + 1 if reason.noun is None else reason.noun
    word, following = [*passage.words[noun : noun + 2], "", ""][:2]
    is_plain_noun = reason.rests_on_listed_noun and word[1:].islower()
    return word[:1].isupper() and (following[:1].isupper() or not is_plain_noun)


def _is_foreign(before: list[str], after: list[str], reason: Reason, vocabulary: WordList) -> bool:
    nearby = before + after
    lead = dutch_lead(nearby)
    if lead < 0 or is_afrikaans(nearby):
        return True
    if lead > 0:
        return not reason.rests_on_listed_noun and any(
            map(is_foreign_word, before[-2:] + after[:2])
        )
    if any(map(is_foreign_word, nearby)):
        return True
    # No small word tells the language, so the other words must be known Dutch ones.
    unknown = sum(word.isalpha() and vocabulary.number(word) is None for word in nearby)
    return not reason.rests_on_listed_noun and (len(nearby) < 3 or unknown > len(nearby) // 4)
