"""Why a form is right. A noun is named only where the pointer and the gender table agree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from verwijs.analyser.reading import read
from verwijs.model.genders import Gender, is_diminutive
from verwijs.model.labels import PAIR_OF, USES_OF
from verwijs.model.runtime import Model, Prediction
from verwijs.text.words import OPAQUE, normalise

_SURE_OF_USE = 0.8
_SURE_OF_NOUN = 0.75
_CLEAR_CUT = 0.9
_PARTICLES = frozenset("achter boven door mede onder over samen tegen tussen voor weer".split())
_OTHER_DETERMINERS = frozenset("een mijn jouw je uw zijn haar hun".split())
_MAKE = frozenset("maak maakt maken maakte maakten gemaakt".split())
_LET = ("laat", "laten")
_EASY_OR_HARD = re.compile("(mogelijk|moeilijk|lastig|makkelijk|eenvoudig)(er)?$")
_DIMINUTIVE_ENDINGS = ("etje", "tje", "pje", "je")


@dataclass(frozen=True, slots=True)
class Reason:
    rule: str
    noun: int | None = None
    head: str = ""
    refers_back: bool = False
    gap: str = ""
    is_clear_cut: bool = False
    """The word can hardly go with another noun, and this noun's gender rules it out."""
    is_arguable: bool = False
    """The writer's word is grammatical too, and only meaning speaks against it."""

    @property
    def rests_on_listed_noun(self) -> bool:
        return self.rule not in ("unsure", "conjunction", "unlisted")


def reason_for(form: str, prediction: Prediction, words: Sequence[str], model: Model) -> Reason:
    """Why `form` belongs where the prediction was made."""
    reading = read(prediction, USES_OF.get(form, ("article", "determiner")))
    if reading.use == "conjunction" and reading.confidence >= _SURE_OF_USE:
        return Reason("conjunction")
    if reading.noun is None or reading.noun_confidence < _SURE_OF_NOUN:
        return Reason("unsure")
    noun = normalise(words[reading.noun])
    if noun == OPAQUE or not noun[-1:].isalpha():
        return Reason("unsure")
    rule, head = _rule(noun, form == PAIR_OF[form].neuter, model)
    if rule == "either" and reading.use == "relative" and _writer_chose(form, words, reading.noun):
        rule = "noun"
    if rule == "unsure":
        return Reason(rule)
    gap = "" if reading.use == "relative" else "… "
    refers_back = reading.noun < prediction.position
    is_arguable = refers_back and (
        _is_bare_name(words, reading.noun, rule)
        or (reading.use == "relative" and _fits_nearer_noun(prediction, words, reading.noun, model))
    )
    is_arguable |= _may_be_object(prediction, words, reading.noun, rule)
    is_clear_cut = (
        not is_arguable
        and rule not in ("either", "noun", "unlisted")
        and reading.use != "independent"
        and min(reading.confidence, reading.noun_confidence) >= _CLEAR_CUT
    )
    return Reason(rule, reading.noun, head, refers_back, gap, is_clear_cut, is_arguable)


def _is_bare_name(words: Sequence[str], noun: int, rule: str) -> bool:
    """A name does not show whether it is a person (die) or a town, club or song (dat)."""
    before = [normalise(word) for word in words[max(noun - 2, 0) : noun]]
    if not words[noun].istitle() or any(word in PAIR_OF or word == "een" for word in before):
        return False
    opens_sentence = not before or before[-1] in '.!?"'
    return rule == "unlisted" or not opens_sentence


def _fits_nearer_noun(
    prediction: Prediction, words: Sequence[str], noun: int, model: Model
) -> bool:
    """As in: de eigenaar van het huis dat."""
    nearest = prediction.position - 1 - (words[prediction.position - 1] == ",")
    if nearest <= noun:
        return False
    entry = model.genders.look_up(word := normalise(words[nearest]))
    # Without a determiner of its own, a word in -en is often a verb: het boek lezen die.
    between = map(normalise, words[noun + 1 : nearest])
    is_noun = not word.endswith("en") or any(
        w in PAIR_OF or w in _OTHER_DETERMINERS for w in between
    )
    fits = (
        is_noun and entry.head == word and bool(entry.gender & _goes_with(prediction.form == "dat"))
    )
    return fits or _is_bare_name(words, nearest, "")


def _may_be_object(prediction: Prediction, words: Sequence[str], noun: int, rule: str) -> bool:
    """Whether the word may be a pronoun: om het burgers mogelijk te maken; laat ons werk zoeken."""
    if prediction.form == "ons":
        return prediction.position > 0 and normalise(words[prediction.position - 1]) in _LET
    if prediction.form != "het" or rule != "plural":
        return False
    nearby = [normalise(word) for word in words[max(noun - 5, 0) : noun + 12]]
    return not _MAKE.isdisjoint(nearby) and any(map(_EASY_OR_HARD.search, nearby))


def _writer_chose(form: str, words: Sequence[str], noun: int) -> bool:
    """Whether a noun of two genders has a determiner that goes with `form`: het punt dat."""
    before = (normalise(word) for word in reversed(words[max(noun - 2, 0) : noun]))
    chosen = next((word for word in before if word in PAIR_OF), None)
    return chosen is not None and (chosen == PAIR_OF[chosen].neuter) == (form == "dat")


def _goes_with(is_neuter: bool) -> Gender:
    """The readings of a noun that take the neuter form, or else the common one."""
    return Gender.HET if is_neuter else Gender.DE | Gender.PLURAL


def _rule(noun: str, is_neuter: bool, model: Model) -> tuple[str, str]:
    entry = model.genders.look_up(noun)
    gender, name = entry.gender, "het" if is_neuter else "de"
    is_listed = entry.head == noun
    head = _compound_head(noun, model)
    if not is_listed and not head and not is_diminutive(noun.removesuffix("s")):
        return "unlisted", ""
    fitting = gender & _goes_with(is_neuter)
    if not fitting:
        return "unsure", ""
    if Gender.DE in gender and Gender.HET in gender:
        return "either", ""
    if fitting == Gender.PLURAL:
        return "plural", ""
    if gender not in (Gender.DE, Gender.HET):
        return "noun", ""
    if is_neuter and _is_diminutive_of_de_word(noun, model):
        return "diminutive", ""
    # A short word is often the end of a listed noun by chance: belofte is no kind of fte.
    is_telling = head and (not is_listed or _is_plain_compound(noun, head, model))
    return (f"{name}_compound", head) if is_telling else (name, "")


def _is_plain_compound(noun: str, head: str, model: Model) -> bool:
    first = noun.removesuffix(head)
    stems = {first, first.removesuffix("s"), first.removesuffix("-")}
    is_noun = any(model.genders.look_up(stem).head == stem for stem in stems)
    return is_noun and len(head) >= 4 and model.vocabulary.number(head) is not None


def _compound_head(noun: str, model: Model) -> str:
    """The last part of a compound, if what comes before it is a word too."""
    ending = model.genders.guess(noun)
    first = noun.removesuffix(ending.head)
    if len(ending.head) < 3 or ending.gender != model.genders.look_up(noun).gender:
        return ""
    if first in _PARTICLES:
        return ""
    stems = {first, first.removesuffix("s"), first.removesuffix("en"), first.removesuffix("e")}
    is_compound = first.endswith("-") or any(_is_word(stem, model) for stem in stems)
    return ending.head if is_compound else ""


def _is_word(stem: str, model: Model) -> bool:
    """Known as it stands, or itself a compound that ends in a known noun."""
    is_known = len(stem) >= 4 and model.vocabulary.number(stem) is not None
    return is_known or len(model.genders.look_up(stem).head) >= 6


def _is_diminutive_of_de_word(noun: str, model: Model) -> bool:
    stems = [noun.removesuffix(ending) for ending in _DIMINUTIVE_ENDINGS if noun.endswith(ending)]
    return is_diminutive(noun) and any(
        (entry := model.genders.look_up(stem)).head == stem and entry.gender == Gender.DE
        for stem in stems
    )
