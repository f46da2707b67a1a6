"""Tells Dutch from the languages that also write *die*, *dat*, *de*, *dit* or *ons*."""

from collections.abc import Iterable

# Each list holds only frequent words that the other side does not use, or hardly.
_DUTCH = frozenset(
    """
    aan alle alleen allemaal alles als altijd bij daar dan deze doe doen doet door dus echt een
    eens geen gaan gaat goed graag haar heb hebben hebt heeft hem hij hoe hun iemand iets ik jij
    jou jouw jullie komen komt kan kun kunnen kunt maar maken meer met mij mijn moet moeten naar
    niet niets nog nooit nu omdat onder ook op onze te tegen toch toen tot u uit uw van vanaf veel
    vind volgens voor waar waarom wat weet wel werd werden wij wil willen worden wordt zal ze zeer
    zelf zich zij zijn zo zoals zonder zou zullen
    """.split()
)
_FOREIGN = frozenset(
    word
    for words in (
        # English
        "the and to you your that this with for from are were not will would they she it its "
        "his have has be my our their who what when why how if or but can don't i'm never "
        "than there all by",
        # German
        "das ist und nicht ich sie wir ein eine einen einem einer dem mit von zu zum zur auf für "
        "auch sich sind wird hat haben nach bei aus im wenn aber oder noch über kann dass wo sehr",
        # French
        "le un une et est du il elle ils nous vous que qui dans pour sur avec ce cette ces "
        "mon son sa ses au aux ne sont c'est mais ou où très à votre notre leur",
        # Spanish, Italian and Portuguese
        "y del por con una es su para lo muy di che della uma não em",
        # Afrikaans, Frisian and Scandinavian
        "nie ek jy hy sy vir hulle baie sal gesê oor yn foar og att det på ikke",
    )
    for word in words.split()
)


def dutch_lead(words: Iterable[str]) -> int:
    """How many more of the normalised words are plainly Dutch than plainly foreign."""
    return sum((word in _DUTCH) - (word in _FOREIGN) for word in words)


def is_foreign_word(word: str) -> bool:
    return word in _FOREIGN


def is_afrikaans(words: Iterable[str]) -> bool:
    """Afrikaans shares most small words with Dutch, so one of its own is enough."""
    return not {"nie", "ek", "jy", "hy", "sy", "vir", "hulle", "baie", "sal"}.isdisjoint(words)
