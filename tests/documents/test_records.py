import json
from itertools import islice

import pyarrow as pa
import pytest
from pyarrow import parquet
from xopen import xopen

from verwijs import VerwijsError
from verwijs.documents import Document, records
from verwijs.interfaces import progress
from verwijs.interfaces.inputs import read_paths, run_jobs

RECORDS = [{"id": "a", "text": "Eén\u2028twee"}, {"id": None, "text": "Drie"}]


def read(path, **options):
    return [
        str(item).removeprefix(str(path))
        if isinstance(item, VerwijsError)
        else (item.place.id, item.text)
        for item in read_paths([path], **options)
    ]


@pytest.mark.parametrize(
    "suffix", "jsonl JSONL ndjson jsonl.gz jsonl.xz jsonl.bz2 jsonl.zst".split()
)
def test_json_lines_keep_their_ids(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    with xopen(path, "wb", threads=0) as file:
        lines = (json.dumps(record, ensure_ascii=False) for record in RECORDS)
        file.write("\r\n".join(lines).encode("utf-8-sig"))
    assert read(path) == [("a", "Eén\u2028twee"), (2, "Drie")]


def test_parquet_with_other_field_names(tmp_path):
    path = tmp_path / "a.parquet"
    parquet.write_table(pa.table({"body": ["Eén", None, "Drie"], "nr": [7, 8, 9]}), path)
    assert read(path, text_field="body", id_field="nr") == [
        (7, "Eén"),
        ":2: record skipped: 'body' is not a string",
        (9, "Drie"),
    ]
    assert read(path) == [": no 'text' among the fields ['body', 'nr']; name one with --text-field"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"body": "a"}', "no 'text'"),
        (b'{"text": 1}', "not a string"),
        (b'{"text": "\xe9"}', "not UTF-8"),
        (b" " * 70 + b'{"text": "a"}' * 20, "longer than the limit"),
    ],
)
def test_a_bad_record_is_reported_and_skipped(tmp_path, monkeypatch, line, cause):
    monkeypatch.setattr(records, "LARGEST_MARKUP", 100)
    path = tmp_path / "a.jsonl"
    path.write_bytes(b'{"text": "a"}\n\n' + line + b'\n{"text": "b"}\n')
    first, bad, last = read(path)
    assert (first, last) == ((1, "a"), (4, "b"))
    assert bad.startswith(":3: record skipped") and cause in bad


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jsonl.gz", b"\x1f\x8b\x08\x00", "ended"),
        ("a.parquet", b"tekst", "not Parquet"),
        ("a.jsonl", '{"text": "a"}\n'.encode("utf-16"), "UTF-16"),
        ("a.jsonl", b"{}\n" * 500, "gave up"),
    ],
    ids=range(4),
)
def test_a_bad_corpus_ends_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in read(tmp_path / name)[-1]


@pytest.mark.parametrize("jobs", [1, 3])
def test_jobs_keep_the_order_and_read_little_ahead(jobs):
    documents = (Document(str(number), "a" * 20_000) for number in range(1000))
    results = run_jobs(lambda batch: [document.name for document in batch], documents, jobs)
    assert [(d.name, name) for d, name in islice(results, 20)] == [(str(i),) * 2 for i in range(20)]
    assert int(next(documents).name) < 50


def test_a_long_run_shows_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LOG_LINES", 0)
    path = tmp_path / "a.jsonl"
    path.write_text((json.dumps({"text": "a" * 1000}) + "\n") * 3)
    assert len(read(path)) == 3
    assert "3.00k characters" in capsys.readouterr().err
