"""Runs that have no scores, or that do not say whether their numbers are ranks or scores."""

from collections.abc import Collection
from math import lgamma, log

from irlearn.errors import InputError
from irlearn.measures.doubts import USUAL_GRADES, counts_up

from .rows import Rows


def trend(lists: Collection[list[float]]) -> int:
    """1 if the numbers rise down every list, -1 if they fall, and 0 if they do both or neither."""
    rises = all(each == sorted(each) for each in lists)
    return rises - all(each == sorted(each, reverse=True) for each in lists)


def rise_beyond_chance(lists: Collection[list[float]], odds: int) -> bool:
    """Whether every list rises, as it would by chance only once in so many `odds` or more."""
    return trend(lists) > 0 and sum(lgamma(len(set(each)) + 1) for each in lists) > log(odds - 0.5)


def settle_direction(rows: Rows) -> None:
    """Decide whether high or low numbers are best, and leave a `score` or a `rank` column."""
    if "rank_or_score" in rows:
        _settle_third_column(rows)
    elif "score" not in rows and not rows.roles_given:
        if "rank" in rows:
            _check_ranks(rows)
        elif "distance" in rows and trend([part["distance"] for _, part in rows.by_query()]) < 0:
            raise _either_way(
                rows, "the distances fall down every list, as similarities do", "distance"
            )
    if "distance" in rows:
        distances = rows.columns.pop("distance")
        rows.columns.setdefault("score", [0.0 - distance for distance in distances])
        rows.roles_given = True


def _check_ranks(rows: Rows) -> None:
    """Databases give the name `rank` to scores. The order of the rows shows which end is best."""
    lists = [part["rank"] for _, part in rows.by_query()]
    # Ties may share the mean of their ranks, as in 1, 2.5, 2.5.
    whole = all(
        rank >= 0 and (rank % 1 == 0 or (rank > 1 and rank % 1 == 0.5))
        for rank in set(rows["rank"])
    )
    direction = trend(lists)
    if whole:
        if direction < 0 and any(map(has_gaps, lists)):
            raise _either_way(
                rows, "the ranks fall down every list, with gaps, as scores do", "rank"
            )
    elif direction or all(len(set(each)) == 1 for each in lists):
        rows.columns["distance" if direction > 0 else "score"] = rows.columns.pop("rank")
    else:
        raise _either_way(rows, "the ranks are not whole numbers from 0 or 1", "distance")


def _either_way(rows: Rows, doubt: str, lowest_first: str) -> InputError:
    return InputError(
        f"In {rows.name}, {doubt}, so either end could be the best. If the highest is, name the "
        f"column 'score'. If the lowest is, give it the role {lowest_first!r} in columns=."
    )


def _settle_third_column(rows: Rows) -> None:
    """Name the last of three columns. The readings give opposite orders, so doubt is refused."""
    lists = [part["rank_or_score"] for _, part in rows.by_query()]
    values = set(rows["rank_or_score"])
    rises = all(each == sorted(each) for each in lists)
    falls = all(each == sorted(each, reverse=True) for each in lists)
    could_be_ranks = all(counts_up(sorted(each)) for each in lists)
    could_be_grades = values <= USUAL_GRADES
    if rises and could_be_ranks:
        role = "rank"
    elif len(lists) == len(rows) or any(value % 1 > 0 for value in values):
        role = "score"
        if rises and not falls:
            doubt = f"In {rows.name}, the scores rise down every list"
            remedy = (
                "If they are distances, use irlearn.read_run(…, columns=['query', 'document', "
                "'distance']). If the highest is best, use the same with 'score'."
            )
            if rise_beyond_chance(lists, 6):
                raise InputError(f"{doubt}, so either end could be the best. {remedy}")
            rows.notes.append(f"{doubt}: the last lines were taken as the best. {remedy}")
    elif falls and not (could_be_ranks or could_be_grades):
        role = "score"
    else:
        raise InputError(
            f"In {rows.name}, the third column could be a rank (lowest is best) or a score "
            "(highest is best). Say which, with irlearn.read_run(…, columns=['query', 'document', "
            "'rank']) or the same with 'score'."
            + (" If it holds grades, the qrels and the run are swapped." if could_be_grades else "")
        )
    rows.columns[role] = rows.columns.pop("rank_or_score")


def scores_from_ranks(rows: Rows) -> list[float]:
    """One query's scores, counting down to 1. Without ranks, the rows are in rank order."""
    ranks = rows["rank"] if "rank" in rows else range(len(rows))
    score_of = {rank: score for score, rank in enumerate(sorted(set(ranks), reverse=True), 1)}
    return [score_of[rank] for rank in ranks]


def has_gaps(ranks: list[float]) -> bool:
    return min(ranks) > 1 or max(ranks) - min(ranks) >= len(ranks)


def contradict(ranks: list[float], scores: list[float]) -> bool:
    """Whether some result has both a lower score and a better rank than another."""
    if ranks == sorted(ranks) and scores == sorted(scores, reverse=True):
        return False
    pairs = sorted((-score, rank) for score, rank in zip(scores, ranks, strict=True))
    return [rank for _, rank in pairs] != sorted(ranks)
