"""Runs that have no scores, or that do not say whether their numbers are ranks or scores."""

from irlearn.errors import InputError
from irlearn.measures.doubts import USUAL_GRADES, counts_up

from .rows import Rows


def settle_third_column(rows: Rows) -> None:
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
            rows.notes.append(
                f"In {rows.name}, the scores rise down every list: the last lines were taken as "
                "the best. If they are distances, negate them."
            )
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
