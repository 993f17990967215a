"""Mistakes in subtopic recall and α-nDCG."""

from irlearn.feedback.mistake import Attempt, Mistake, Topic
from irlearn.measures.definition import ratio
from irlearn.measures.ranking import join
from irlearn.measures.subtopics import all_subtopics, subtopics_of


def _count(a: Attempt) -> int:
    return len(all_subtopics(a.judgments.values()))


_IN_SUBTOPIC_RECALL = (
    Mistake(
        "subtopics-from-retrieved",
        "Counted only the subtopics that were retrieved",
        "You divided by the subtopics of the {listed:result}. One that only a missed document "
        "covers counts too.",
        reads=Attempt.without_missed,
    ),
    Mistake(
        "subtopics-counted-again",
        "Counted a subtopic each time that it was covered",
        "You added up the subtopics of the {found:relevant result}. Each subtopic counts once.",
        lambda a: ratio(sum(len(subtopics_of(grade)) for grade in a.grades), _count(a)),
    ),
    Mistake(
        "documents-for-subtopics",
        "Recall of documents in place of subtopics",
        "You took the share of the {relevant:relevant document} that were found. Count the "
        "subtopics that they cover.",
        lambda a: ratio(a.found, a.relevant),
    ),
)
SUBTOPIC_RECALL = Topic(
    mistakes=_IN_SUBTOPIC_RECALL,
    hints=(
        "List the different subtopics that the results cover.",
        "Divide by the number that all the documents cover, missed ones too.",
    ),
    exposes="subtopics-from-retrieved subtopics-counted-again documents-for-subtopics",
    grades=(1,),
)


def _ideal_in_order_of_size(a: Attempt) -> float:
    """The list's score against an ideal that was chosen with no thought of repeats."""
    by_size = sorted(a.judgments, key=lambda id_: -len(subtopics_of(a.judgments[id_])))
    return ratio(a.value, a.measure.of(join(a.judgments, by_size)))


_IN_ALPHA_NDCG = (
    Mistake(
        "repeats-not-discounted",
        "Gave a repeated subtopic its full worth",
        "Each of your {found:relevant result} gains 1 for every subtopic. Multiply that by "
        "1 − α for each result above it that covers the same one.",
        reads=lambda a: a.with_options(alpha=0),
    ),
    Mistake(
        "repeats-worth-nothing",
        "Gave a repeated subtopic nothing",
        "You counted each subtopic only once. With α = {alpha}, a repeat keeps part of its worth.",
        reads=lambda a: a.with_options(alpha=1),
    ),
    Mistake(
        "greedy-ideal-from-retrieved",
        "Built the ideal from the retrieved list",
        "Your ideal ranking draws on the {listed:result}. It may use any of the "
        "{relevant:relevant document}, retrieved or not.",
        reads=Attempt.without_missed,
    ),
    Mistake(
        "ideal-not-greedy",
        "Sorted the ideal once, by the number of subtopics",
        "You sorted the {relevant:relevant document} by how many subtopics they cover. A gain "
        "depends on what is above it, so choose afresh at each rank.",
        _ideal_in_order_of_size,
    ),
)
ALPHA_NDCG = Topic(
    mistakes=_IN_ALPHA_NDCG,
    hints=(
        "Go down the list. Each subtopic of a result gains 1, times 1 − α for each result "
        "above that covers it.",
        "Divide each result's gain by $\\log_2(i + 1)$, and add them up.",
        "For the ideal, take at each rank the document that would gain most, missed ones too.",
    ),
    exposes="repeats-not-discounted repeats-worth-nothing greedy-ideal-from-retrieved",
    grades=(1,),
    in_words={"alpha": lambda alpha: f"Take α as {alpha}."},
)

TOPICS = {"StRecall": SUBTOPIC_RECALL, "alpha_nDCG": ALPHA_NDCG}
