from hypothesis import given
from hypothesis import strategies as st

from verwijs.analyser.core import Analyser
from verwijs.checker.core import Checker
from verwijs.documents import Document, open_document
from verwijs.documents.batching import batched
from verwijs.documents.document import analyse_documents, check_documents
from verwijs.interfaces.inputs import size_of

SCRAPS = ["het meisje", " die ", "die", "daar loopt", "de huis", "-", "'t", "\r", "\n", ". ", "😀"]
TEXTS = st.lists(st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join), max_size=5)


@given(TEXTS)
def test_a_document_has_the_same_results_in_any_company(texts):
    documents = [Document("a.txt", text) for text in texts]
    assert check_documents(documents, Checker()) == [Checker().check(text) for text in texts]
    assert analyse_documents(documents, Analyser()) == [Analyser().analyse(text) for text in texts]


def test_a_large_item_is_alone_and_empty_ones_take_room():
    assert list(batched([40, 40, 500, 40, 70], int, 100)) == [[40, 40], [500], [40], [70]]
    assert max(map(len, batched([0] * 10_000, int))) == 2000


def test_a_package_counts_with_all_that_it_holds(make_docx):
    data = make_docx("<w:p/>")
    assert size_of(open_document("a.docx", data)) == len(data)
