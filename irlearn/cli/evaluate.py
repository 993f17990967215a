"""`irlearn eval` scores one run."""

import argparse
import math
import sys
from typing import Any

from irlearn.display.tables import Cell, Row, Table, report
from irlearn.errors import InputError, shown
from irlearn.evaluation.evaluate import evaluate
from irlearn.evaluation.paired_test import confidence
from irlearn.evaluation.result import Evaluation
from irlearn.evaluation.scorers import DEFAULT_MEASURES
from irlearn.evaluation.significance import NOISE
from irlearn.files.run import read_run
from irlearn.measures.names import resolve
from irlearn.text import counted, decimal, told_apart

from . import printing, scoring
from .scoring import TOO_LOW
from .shared import Commands, path


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "eval",
        help="score a run against judgments",
        description="Score RUN against the judgments in QRELS, and print the means.",
        epilog="Example: irlearn eval qrels.txt bm25.run -m AP -m nDCG@10",
    )
    scoring.add_options(parser)
    parser.add_argument("run_file", metavar="RUN", type=path, help="the file of results")
    parser.add_argument("--interval", action="store_true", help="add each mean's interval")
    parser.add_argument("--micro", action="store_true", help="add each micro-average")
    parser.add_argument(
        "--fail-below",
        metavar="MEASURE=VALUE",
        action="append",
        default=[],
        help=f"exit with status {TOO_LOW} if that mean is lower; may be repeated",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    with printing.plain_messages():
        floors = [_floor(word, arguments.measure or []) for word in arguments.fail_below]
        measures = [*(arguments.measure or DEFAULT_MEASURES), *(name for name, _ in floors)]
        only_queries = arguments.per_query and arguments.format == "csv"
        if only_queries and (arguments.interval or arguments.micro):
            raise InputError("A CSV file is one table. Leave out -q, or --interval and --micro.")
        result = evaluate(
            scoring.qrels_for(measures, arguments),
            read_run(arguments.run_file, columns=arguments.run_columns),
            measures,
            unanswered=arguments.unanswered,
        )
        summary: dict[str, dict[str, Any]] = {"mean": result.mean}
        if arguments.interval:
            summary["interval"] = {
                m: result.interval(m, alpha=arguments.alpha) for m in result.mean
            }
        if arguments.micro:
            summary["micro"] = _micro_averages(result)
    printing.print_notes(result.notes)
    _print(result, summary, arguments)
    _fail_if_below(floors, result.mean)


def _micro_averages(result: Evaluation) -> dict[str, float | None]:
    """None for a measure that has no micro-average, so long as another has one."""
    averaged = [name for name in result.mean if resolve(name).definition.micro_weight]
    found = {name: result.micro_average(name) for name in averaged or result.mean}
    return {name: found.get(name) for name in result.mean}


def _floor(word: str, measures: list[str]) -> tuple[str, float]:
    """The measure may be left out if there is only one."""
    name, _, value = word.rpartition("=")
    if not name and len(measures) == 1:
        name = measures[0]
    try:
        floor = float(value)
    except ValueError:
        floor = math.nan
    if not name or not math.isfinite(floor):
        raise InputError(f"Cannot read --fail-below {shown(word)}. Write it as nDCG@10=0.5.")
    if resolve(name).lower_is_better:
        raise InputError(f"For {name}, lower is better, so --fail-below would fail the best runs.")
    return name.strip(), floor


def _fail_if_below(floors: list[tuple[str, float]], means: dict[str, float]) -> None:
    failures = [(name, floor) for name, floor in floors if means[name] < floor * (1 - NOISE)]
    for name, floor in failures:
        mean, least = told_apart(means[name], floor)
        print(f"irlearn: {name} is {mean}, which is below {least}.", file=sys.stderr)
    if failures:
        sys.exit(TOO_LOW)


def _print(
    result: Evaluation, summary: dict[str, dict[str, Any]], arguments: argparse.Namespace
) -> None:
    by_query = result._by_query()
    if arguments.format == "json":
        notes = [*map(printing.for_the_shell, result.notes)]
        per_query = {"per_query": by_query} if arguments.per_query else {}
        printing.print_json(summary | {"queries": len(by_query), "notes": notes} | per_query)
    elif arguments.format != "csv":
        printing.print_table(_table(by_query, summary, arguments), arguments.format)
    elif arguments.per_query:
        printing.print_csv([{"query": query, **scores} for query, scores in by_query.items()])
    else:
        printing.print_csv([_record(name, summary) for name in result.mean])


def _record(measure: str, summary: dict[str, dict[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {"measure": measure}
    record |= {kind: values[measure] for kind, values in summary.items()}
    if "interval" in record:
        record["ci_low"], record["ci_high"] = record.pop("interval")
    return record


def _table(
    by_query: dict[str, dict[str, float]],
    summary: dict[str, dict[str, Any]],
    arguments: argparse.Namespace,
) -> Table:
    """A row for each measure or, to leave room for the queries, a column."""

    def cell(value: float | tuple[float, float] | None) -> Cell:
        if not isinstance(value, tuple):
            return Cell("none" if value is None else decimal(value, arguments.digits))
        low, high = (decimal(end, arguments.digits) for end in value)
        return Cell(f"[{low}, {high}]" if math.isfinite(value[1]) else "none")

    titles = {"mean": "Mean", "interval": f"{confidence(arguments.alpha)} CI", "micro": "Micro"}
    measures, notes = [*summary["mean"]], [f"Over {counted(len(by_query), 'query', 'queries')}."]
    if not arguments.per_query:
        rows: list[Row] = [
            [name, *(cell(each[name]) for each in summary.values())] for name in measures
        ]
        return report(["Measure", *(titles[kind] for kind in summary)], {"": rows}, notes)
    groups: dict[str, list[Row]] = {
        "": [[query, *map(cell, scores.values())] for query, scores in by_query.items()],
        "All queries": [
            [titles[kind], *map(cell, values.values())] for kind, values in summary.items()
        ],
    }
    return report(["Query", *measures], groups, notes)
