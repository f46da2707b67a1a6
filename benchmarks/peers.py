"""Times verwijs beside spaCy, Frog and XLM-R, from raw text, in one run.

Usage: python benchmarks/peers.py TEXT

TEXT is plain Dutch of 50,000 words or more. Every system runs in a process of its own, on Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from verwijs.evaluation.tables import Table

SENTENCE = "Het meisje die daar loopt, heeft een fiets dat niet van haar is.\n"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
SPACY = """
import sys, spacy
nlp = spacy.load("nl_core_news_md", exclude=["ner", "lemmatizer", "morphologizer"])
for doc in nlp.pipe(open(sys.argv[1], encoding="utf-8").read().split("\\n\\n"), batch_size=64):
    pass
"""
XLM_R = """
import re, sys
from verwijs.model.language_model import LanguageModel
model = LanguageModel("FacebookAI/xlm-roberta-base")
text = open(sys.argv[1], encoding="utf-8").read()
for word in re.finditer(r"\\b(?:die|dat)\\b", text):
    start, end = word.span()
    model.log_odds(text[max(0, start - 200) : start], text[end : end + 100], "dat", "die")
"""
VERWIJS = [sys.executable, "-m", "verwijs"]
CHECK = [*VERWIJS, "check", "--format=json"]
ANALYSE = [*VERWIJS, "analyse", "--format=json"]
# Each system, with the words that keep it busy for some seconds.
SYSTEMS = {
    "spaCy nl_core_news_md": ([sys.executable, "-c", SPACY], 100_000),
    "Frog, tagger": (["frog", "--skip=lacnmp", "--threads=1", "-t"], 30_000),
    "XLM-R base, die/dat only": ([sys.executable, "-c", XLM_R], 5_000),
    "verwijs check": ([*CHECK, "--jobs=1"], 300_000),
    "verwijs analyse": ([*ANALYSE, "--jobs=1"], 300_000),
}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int


def run(command: list[str], text: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        [*command, text],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=text.parent,
        env=os.environ | ONE_THREAD,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) > ("check" in command):
        sys.exit(f"failed: {command}")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - started, cpu_seconds, usage.ru_maxrss // 1024)


def write_sample(paragraphs: list[str], words: int, folder: Path) -> Path:
    """About so many words of the text, which is repeated if it is too short."""
    path = folder / f"{words}.txt"
    with path.open("w", encoding="utf-8") as file:
        while words > 0:
            for paragraph in paragraphs:
                if words > 0:
                    file.write(paragraph + "\n\n")
                    words -= len(paragraph.split())
    return path


def against_peers(paragraphs: list[str], folder: Path) -> Table:
    sentence = folder / "sentence.txt"
    sentence.write_text(SENTENCE, encoding="utf-8")
    measured = []
    for name, (command, words) in SYSTEMS.items():
        starts = [run(command, sentence) for _ in range(3)]
        cost = run(command, write_sample(paragraphs, words, folder))
        rate = words / (cost.cpu_seconds - median(start.cpu_seconds for start in starts))
        measured.append((name, words, rate, median(s.seconds for s in starts), cost.megabytes))
    _, _, spacy_rate, spacy_start, _ = measured[0]
    rows = [
        [name, words, round(rate), rate / spacy_rate, start, spacy_start / start, megabytes]
        for name, words, rate, start, megabytes in measured
    ]
    columns = ["system", "words", "words a CPU second", "× spaCy", "first answer, s"]
    return Table("Peers", [*columns, "× as fast as spaCy", "peak MB"], rows)


def scaling(paragraphs: list[str], folder: Path) -> Table:
    costs: dict[tuple[int, int], list[Cost]] = {}
    # One pair of runs gives a noisy ratio, so one core and two take turns.
    for words, jobs in ((10_000, 1), *[(1_000_000, 1), (1_000_000, 2)] * 3, (10_000_000, 2)):
        cost = run([*CHECK, f"--jobs={jobs}"], write_sample(paragraphs, words, folder))
        costs.setdefault((words, jobs), []).append(cost)
    rows = []
    for (words, jobs), some in costs.items():
        seconds = median(cost.seconds for cost in some)
        rows.append([words, jobs, seconds, round(words / seconds), max(c.megabytes for c in some)])
    pairs = zip(costs[1_000_000, 1], costs[1_000_000, 2], strict=True)
    ratios = ", ".join(f"{one.seconds / two.seconds:.2f}" for one, two in pairs)
    note = f"Two cores against one: {rows[1][2] / rows[2][2]:.2f} ×, from the medians ({ratios})."
    return Table("Size", ["words", "jobs", "seconds", "words a second", "peak MB"], rows, note)


if __name__ == "__main__":
    text = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n\n")
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (against_peers, scaling):
            print(measure(text, Path(scratch)).markdown(), flush=True)
