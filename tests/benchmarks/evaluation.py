"""Time whole processes from files to means, beside pytrec_eval and ir_measures.

    python tests/benchmarks/evaluation.py

Prints the table in docs/evaluation-speed.md. Needs Linux or macOS.
"""

import argparse
import json
import multiprocessing
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

DEPTH = 1000
CASES = {  # name: (title, queries, judgments for each query)
    "full": ("6,980 queries", 6980, 2),
    "tenth": ("698 queries", 698, 2),
    "deep": ("250 queries, deeply judged", 250, 1000),
}
MEASURES = ["AP", "nDCG@10", "P@10", "RR", "Rprec", "R@1000"]
TREC_MEASURES = ["map", "ndcg_cut_10", "P_10", "recip_rank", "Rprec", "recall_1000"]

IRLEARN = f"""
import sys, irlearn
print(list(irlearn.evaluate(sys.argv[1], sys.argv[2], {MEASURES}).mean.values()))
"""
PROGRAMS = {
    "irlearn": f"import sys; sys.modules['polars'] = None{IRLEARN}",
    "irlearn[fast]": IRLEARN,
    "pytrec_eval": f"""
import sys, pytrec_eval
with open(sys.argv[1]) as qrels, open(sys.argv[2]) as run:
    evaluator = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(qrels), {TREC_MEASURES})
    scores = evaluator.evaluate(pytrec_eval.parse_run(run)).values()
print([sum(query[name] for query in scores) / len(scores) for name in {TREC_MEASURES}])
""",
    "ir_measures": f"""
import sys, ir_measures
measures = [ir_measures.parse_measure(name) for name in {MEASURES}]
qrels, run = ir_measures.read_trec_qrels(sys.argv[1]), ir_measures.read_trec_run(sys.argv[2])
means = ir_measures.calc_aggregate(measures, qrels, run)
print([means[measure] for measure in measures])
""",
}


def generate(folder, queries, judgments, shuffle=False):
    """Ids like MS MARCO's. Scores have four decimals, so that about 1 result in 40 is tied."""
    import numpy as np

    random = np.random.default_rng(0)
    favour_the_top = 1 / np.arange(1, 2 * DEPTH + 1)  # the second half is not retrieved
    favour_the_top /= favour_the_top.sum()
    qrels, run = [], []
    for query in random.choice(1_100_000, queries, replace=False):
        documents = random.choice(8_800_000, 2 * DEPTH, replace=False)
        scores = np.sort(5 + random.exponential(2, DEPTH))[::-1].tolist()
        results = enumerate(zip(documents[:DEPTH].tolist(), scores, strict=True), 1)
        run += [f"{query} Q0 {id_} {rank} {score:.4f} bm25\n" for rank, (id_, score) in results]
        judged = random.choice(documents, judgments, replace=False, p=favour_the_top)
        grades = [1, *random.choice(4, judgments - 1, p=[0.7, 0.15, 0.1, 0.05])]
        qrels += [f"{query} 0 {id_} {grade}\n" for id_, grade in zip(judged, grades, strict=True)]
    if shuffle:
        random.shuffle(run)
    (folder / "qrels.txt").write_text("".join(qrels))
    (folder / "run.txt").write_text("".join(run))


def generate_apart(*arguments):
    """In a process of its own, because a child's peak memory starts from its parent's."""
    with multiprocessing.Pool(1) as pool:
        pool.apply(generate, arguments)


def measure(tool, folder):
    """One process: its wall seconds, CPU seconds and peak MiB, and the means that it printed."""
    command = [sys.executable, "-c", PROGRAMS[tool], folder / "qrels.txt", folder / "run.txt"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if status:
        sys.exit(f"{tool} failed")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return (wall, usage.ru_utime + usage.ru_stime, peak), json.loads(output)


def medians(folder, tools, repeats):
    """The tools take turns, so that a change in the machine's load falls on all alike."""
    costs, means = {tool: [] for tool in tools}, {}
    for _ in range(repeats):
        for tool in tools:
            cost, means[tool] = measure(tool, folder)
            costs[tool].append(cost)
    for tool in tools:
        if any(abs(a - b) > 1e-9 for a, b in zip(means[tool], means["pytrec_eval"], strict=True)):
            sys.exit(f"The tools disagree on {MEASURES}: {means}")
    return {tool: list(map(statistics.median, zip(*costs[tool], strict=True))) for tool in tools}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--peers", nargs="*", choices=["ir_measures"], default=["ir_measures"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--shuffle", action="store_true", help="put the run's lines in any order")
    options = parser.parse_args()
    tools = ["irlearn", "irlearn[fast]", "pytrec_eval", *options.peers]

    with tempfile.TemporaryDirectory() as scratch:
        # Every tool gets compiled bytecode, as after a usual install, from one small untimed run.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"PYTHONPYCACHEPREFIX": f"{scratch}/bytecode", "TQDM_DISABLE": "1"}
        generate_apart(Path(scratch), 100, 2)
        medians(Path(scratch), tools, repeats=1)
        report(Path(scratch), tools, options)


def report(folder, tools, options):
    print("| Case | Tool | Time (s) | Ratio | CPU (s) | Ratio | Peak memory (MiB) | Ratio |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for title, *size in (CASES[case] for case in options.cases):
        generate_apart(folder, *size, options.shuffle)
        costs = medians(folder, tools, options.repeats)
        for tool in tools:
            figures = zip(costs[tool], costs["pytrec_eval"], (2, 2, 0), strict=True)
            cells = [f"{cost:,.{places}f} | {cost / peer:.2f}" for cost, peer, places in figures]
            print(f"| {title} | {tool} | {' | '.join(cells)} |", flush=True)
    packages = "polars", "pytrec-eval-terrier", "ir-measures"
    print(
        f"\nMedians of {options.repeats} on {os.cpu_count()} cores ({platform.system()}, "
        f"{platform.machine()}), with Python {platform.python_version()}, "
        + ", ".join(f"{package} {version(package)}" for package in packages)
        + "."
    )


if __name__ == "__main__":
    main()
