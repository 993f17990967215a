"""`irlearn compare` scores several runs, and tests their differences."""

import argparse
import re
import sys
from dataclasses import asdict
from typing import Any

from irlearn.display.tables import Cell, Row, Table, report
from irlearn.errors import InputError, shown
from irlearn.evaluation.compare import compare
from irlearn.evaluation.comparison import Comparison, Outcome
from irlearn.evaluation.comparison_runs import load_runs
from irlearn.evaluation.paired_test import confidence, probability, signed_interval
from irlearn.evaluation.scorers import DEFAULT_MEASURES
from irlearn.evaluation.significance import NOISE
from irlearn.text import decimal, printable, told_apart

from . import printing, scoring
from .scoring import TOO_LOW
from .shared import Commands, path

WORST = 5  # queries that are named when a run fails


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "compare",
        help="score several runs, and test their differences",
        description="Score each RUN against QRELS, and test it against the first, query by query.",
        epilog="Example: irlearn compare qrels.txt bm25.run dense.run -m nDCG@10",
    )
    scoring.add_options(parser)
    parser.add_argument(
        "run_files", metavar="RUN", type=path, nargs="+", help="a file of one or several systems"
    )
    parser.add_argument("--show", metavar="QUERY", help="show that query's results, side by side")
    parser.add_argument("--documents", metavar="PATH", type=path, help="their texts, for --show")
    add_test_options(parser)
    parser.set_defaults(run=run)


def add_test_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--baseline", metavar="NAME", help="the run to test the others against")
    parser.add_argument(
        "--pairs",
        choices=["baseline", "all"],
        default="baseline",
        help="all: test every run against every other",
    )
    parser.add_argument(
        "--test", default="t", metavar="{t,randomisation,wilcoxon}", help="default: %(default)s"
    )
    parser.add_argument(
        "--correction",
        choices=["holm", "bonferroni", "none"],
        default="holm",
        help="for multiple tests (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="for the randomisation test")
    parser.add_argument("--compact", action="store_true", help="a row for each run, as in papers")
    parser.add_argument(
        "--max-drop",
        metavar="X",
        type=_not_negative,
        help=f"exit with status {TOO_LOW} if a mean is worse than the baseline's by more than X",
    )


def _not_negative(word: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-\d+)?", word):
        raise argparse.ArgumentTypeError("give a number, 0 or more, such as 0.02")
    return float(word)


def design_of(arguments: argparse.Namespace) -> dict[str, Any]:
    options = {
        name: vars(arguments)[name] for name in ("baseline", "pairs", "test", "alpha", "seed")
    }
    return options | {
        "correction": None if arguments.correction == "none" else arguments.correction
    }


def run(arguments: argparse.Namespace) -> None:
    with printing.plain_messages():
        comparison = compare(
            scoring.qrels_for(arguments.measure or DEFAULT_MEASURES, arguments),
            load_runs(arguments.run_files, columns=arguments.run_columns),
            arguments.measure or DEFAULT_MEASURES,
            unanswered=arguments.unanswered,
            **design_of(arguments),
        )
        if arguments.show is not None:
            table = comparison.show(arguments.show, texts=arguments.documents)
            form = arguments.format if arguments.format in printing.WRITERS else "text"
            printing.print_table(table, form)
            return fail_if_dropped(comparison, arguments.max_drop)
    report_on(comparison, arguments)


def report_on(comparison: Comparison, arguments: argparse.Namespace) -> None:
    printing.print_notes(comparison.notes)
    comparison._footnotes = [*map(printing.for_the_shell, comparison._footnotes)]
    _print(comparison, arguments)
    fail_if_dropped(comparison, arguments.max_drop)


def fail_if_dropped(comparison: Comparison, limit: float | None) -> None:
    if limit is None:
        return
    if len(comparison.results) < 2:
        raise InputError("--max-drop needs a baseline and at least one more run.")
    rows = [row for row in comparison._rows if row.baseline == comparison.baseline]
    failures = list(filter(None, (_drop(comparison, row, limit) for row in rows)))
    for failure in failures:
        print(printable(f"irlearn: {failure}"), file=sys.stderr)
    if failures:
        sys.exit(TOO_LOW)


def _drop(comparison: Comparison, row: Outcome, limit: float) -> str | None:
    """What to say if a run is worse than the baseline by more than the limit."""
    (scores,) = (each for each in comparison._paired.scores() if each.measure == row.measure)
    old, new = scores.by_run[row.baseline], scores.by_run[row.run]
    worse, before = -1 if scores.lower_is_better else 1, scores.mean.arithmetic(old)
    drop = worse * (before - row.mean)
    if drop <= limit + NOISE * max(abs(before), 1):
        return None
    alpha = comparison._design.alpha
    low, high = sorted(-worse * end for end in (row.ci_low, row.ci_high))
    scale = "" if scores.mean.scale is float else ", in logarithms,"
    corrected = "" if row.p_adjusted == row.p else "the corrected "
    queries = zip(comparison._paired.queries, old, new, strict=True)
    fell = sorted(queries, key=lambda query: worse * (query[2] - query[1]))[:WORST]
    lines = [
        f"{shown(row.run)} is worse than {shown(row.baseline)} on {row.measure} by "
        f"{told_apart(drop, limit)[0]}, and the limit is {limit:g}: from {decimal(before)} to "
        f"{decimal(row.mean)}. The drop's {confidence(alpha)} CI{scale} is "
        f"{signed_interval(low, high)}, and {corrected}p is {probability(row.p_adjusted, alpha)}. "
        "The queries that fell most:",
        *(f"  {q}: {decimal(a)} to {decimal(b)}" for q, a, b in fell if worse * (a - b) > 0),
    ]
    return "\n".join(lines)


def _print(comparison: Comparison, arguments: argparse.Namespace) -> None:
    by_run = {name: result._by_query() for name, result in comparison.results.items()}
    shared = [q for q in by_run[comparison.baseline] if all(q in each for each in by_run.values())]
    scores = {name: {query: each[query] for query in shared} for name, each in by_run.items()}
    if arguments.format == "json":
        means: dict[str, dict[str, float]] = {name: {} for name in scores}
        for row in comparison._rows:
            means[row.run][row.measure] = row.mean
        printing.print_json(
            {"mean": means, "tests": comparison._records(), "options": asdict(comparison._design)}
            | {"queries": len(shared), "notes": [*map(printing.for_the_shell, comparison.notes)]}
            | ({"per_query": scores} if arguments.per_query else {})
        )
    elif arguments.format == "csv":
        each_query = [
            {"run": name, "query": query, **scores[name][query]}
            for name in scores
            for query in shared
        ]
        printing.print_csv(each_query if arguments.per_query else comparison._records())
    else:
        if arguments.per_query:
            printing.print_table(_per_query(scores, shared, arguments.digits), arguments.format)
            print()
        printing.print_table(
            comparison._for_report(arguments.compact, arguments.digits), arguments.format
        )


def _per_query(
    scores: dict[str, dict[str, dict[str, float]]], queries: list[str], digits: int | None
) -> Table:
    """The runs side by side, under each measure in turn."""
    measures = next(iter(scores.values()))[queries[0]]
    groups: dict[str, list[Row]] = {
        measure: [
            [query, *(Cell(decimal(each[query][measure], digits)) for each in scores.values())]
            for query in queries
        ]
        for measure in measures
    }
    return report(["Query", *scores], groups, [])
