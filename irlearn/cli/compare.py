"""`irlearn compare` scores several runs, and tests their differences."""

import argparse
from dataclasses import asdict

from irlearn.display.tables import Cell, Row, Table, report
from irlearn.evaluation.compare import compare
from irlearn.evaluation.comparison import Comparison
from irlearn.evaluation.comparison_runs import load_runs
from irlearn.evaluation.scorers import DEFAULT_MEASURES
from irlearn.text import decimal

from . import scoring
from .shared import Commands, path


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
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with scoring.plain_messages():
        comparison = compare(
            scoring.qrels_for(arguments.measure or DEFAULT_MEASURES, arguments),
            load_runs(arguments.run_files, columns=arguments.run_columns),
            arguments.measure or DEFAULT_MEASURES,
            baseline=arguments.baseline,
            pairs=arguments.pairs,
            test=arguments.test,
            correction=None if arguments.correction == "none" else arguments.correction,
            alpha=arguments.alpha,
            seed=arguments.seed,
            unanswered=arguments.unanswered,
        )
    scoring.print_notes(comparison.notes)
    _print(comparison, arguments)


def _print(comparison: Comparison, arguments: argparse.Namespace) -> None:
    by_run = {name: result._by_query() for name, result in comparison.results.items()}
    shared = [q for q in by_run[comparison.baseline] if all(q in each for each in by_run.values())]
    scores = {name: {query: each[query] for query in shared} for name, each in by_run.items()}
    if arguments.format == "json":
        means: dict[str, dict[str, float]] = {name: {} for name in scores}
        for row in comparison._rows:
            means[row.run][row.measure] = row.mean
        scoring.print_json(
            {"mean": means, "tests": comparison._records(), "options": asdict(comparison._design)}
            | {"queries": len(shared), "notes": comparison.notes}
            | ({"per_query": scores} if arguments.per_query else {})
        )
    elif arguments.format == "csv":
        each_query = [
            {"run": name, "query": query, **scores[name][query]}
            for name in scores
            for query in shared
        ]
        scoring.print_csv(each_query if arguments.per_query else comparison._records())
    else:
        if arguments.per_query:
            scoring.print_table(_per_query(scores, shared), arguments.format)
            print()
        scoring.print_table(comparison._for_report(arguments.compact), arguments.format)


def _per_query(scores: dict[str, dict[str, dict[str, float]]], queries: list[str]) -> Table:
    """The runs side by side, under each measure in turn."""
    measures = next(iter(scores.values()))[queries[0]]
    groups: dict[str, list[Row]] = {
        measure: [
            [query, *(Cell(decimal(each[query][measure])) for each in scores.values())]
            for query in queries
        ]
        for measure in measures
    }
    return report(["Query", *scores], groups, [])
