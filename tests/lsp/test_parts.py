import re

from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from verwijs.checker.core import Checker
from verwijs.documents import text_document
from verwijs.interfaces.lsp.positions import Positions
from verwijs.interfaces.lsp.remembering import RememberingChecker
from verwijs.interfaces.use_names import USE_NAMES
from verwijs.model.labels import USES, public_use

PARTS = ["Ik zie de huis.", "Het boek", " die ik lees.", "\n", "\r\n\r\n", "😀 ", "# verwijs: off"]
VERSIONS = st.lists(st.lists(st.sampled_from(PARTS), max_size=8).map("".join), max_size=4)


@given(st.text("a😀é\n\r\f\u2028", max_size=20), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_positions_go_there_and_back(text, encoding):
    positions = Positions(text_document("a.txt", text), encoding)
    offsets = [i for i in range(len(text) + 1) if not (i and text[i - 1 : i + 1] == "\r\n")]
    for (offset, _), where in positions.ranges((i, i) for i in offsets).items():
        assert where.start.line == len(re.findall("\r\n|\r|\n", text[:offset]))
        assert positions.offset(where.start) == offset


def test_a_position_past_the_end_means_the_end():
    positions = Positions(text_document("a.txt", "ab\r\ncd"), "utf-16")
    assert [positions.offset(Position(line, 2**31 - 1)) for line in range(3)] == [2, 6, 6]


@given(VERSIONS)
def test_remembering_changes_no_finding(versions):
    remembering = RememberingChecker()
    for text in versions:
        document = text_document("a.txt", text)
        assert remembering.check_version(document) == document.check(Checker())


def test_only_changed_paragraphs_are_read_again(monkeypatch):
    remembering, read = RememberingChecker(), []
    remembering.check_version(text_document("a.txt", "Een.\n\nTwee.\n\nDrie."))
    monkeypatch.setattr(Checker, "check", lambda _, text: read.append(text) or [])
    remembering.check_version(text_document("a.txt", "Nul.\n\nEen.\n\nTwee!\n\nDrie."))
    assert [text.split() for text in read] == [["Nul.", "Twee!"]]


def test_every_use_has_a_name():
    assert set(USE_NAMES) == set(map(public_use, USES))
