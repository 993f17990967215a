"""Scoring retrieved chunks against the passages that answer each question."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple, NoReturn

from irlearn.display.marked_text import MarkedText
from irlearn.errors import InputError, shown, suggestion, warn
from irlearn.files.passages import Piece, Pieces, read_documents, read_pieces
from irlearn.files.qrels import Qrels
from irlearn.files.run import Run
from irlearn.files.sources import Source
from irlearn.measures.definition import ratio
from irlearn.measures.inputs import scalar
from irlearn.measures.option import K
from irlearn.measures.queries import listed

from .compare import designed, tested
from .comparison import Comparison
from .comparison_runs import PairedRuns, attributed, names_of
from .locating import Documents, Span
from .result import Evaluation


class Answer(NamedTuple):
    """One question: the passages that answer it, and the chunks that were kept."""

    passages: list[Span]
    chunks: list[Span]


def evidence_recall(answer: Answer) -> float:
    """The share of the passages that the chunks together cover whole."""
    retrieved = merged(answer.chunks)
    whole = [shared([passage], retrieved) == length([passage]) for passage in answer.passages]
    return sum(whole) / len(whole)


def char_recall(answer: Answer) -> float:
    """The share of the evidence's characters that are covered."""
    evidence = merged(answer.passages)
    return shared(evidence, merged(answer.chunks)) / length(evidence)


def char_precision(answer: Answer) -> float:
    """The evidence's characters that are covered, over all retrieved. Overlap counts each time."""
    return ratio(shared(merged(answer.passages), merged(answer.chunks)), length(answer.chunks))


MEASURES = {
    "EvidenceRecall": evidence_recall,
    "CharRecall": char_recall,
    "CharPrecision": char_precision,
}


def length(spans: Iterable[Span]) -> int:
    return sum(span.end - span.start for span in spans)


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same characters, in spans that do not touch."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and joined[-1].document == span.document and span.start <= joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined


def shared(ours: Sequence[Span], theirs: Sequence[Span]) -> int:
    """How many characters are in both. Each side must be merged."""
    pairs = ((one, other) for one in ours for other in theirs if one.document == other.document)
    return sum(max(min(a.end, b.end) - max(a.start, b.start), 0) for a, b in pairs)


def evaluate_evidence(
    evidence: Source,
    contexts: Source,
    documents: Source,
    k: int | None = None,
    budget: int | None = None,
) -> "EvidenceEvaluation":
    """Score the chunks that were retrieved for each question against the passages that answer it.

    `evidence` maps each question to its passages, and `contexts` to its chunks in rank order.
    Either may be a CSV, JSON Lines or .xlsx file. A passage or a chunk is (document id, start,
    end), or its text, whose white space does not matter. `documents` is {id: text}, or a folder.
    `k` keeps the first k chunks, and `budget` their first so many characters.

    The measures are "EvidenceRecall", "CharRecall" and "CharPrecision". A question with no
    contexts scores 0. The result's `explain(question)` shows what was found, missed and wasted.

    >>> documents = {"tea": "Boil water. Add tea. Wait."}
    >>> evaluate_evidence({"How?": ["Add tea."]}, {"How?": ["water. Add"]}, documents).mean
    {'EvidenceRecall': 0.0, 'CharRecall': 0.375, 'CharPrecision': 0.3}
    """
    limits, texts = _limits(k, budget), Documents(read_documents(documents))
    golden, retrieved = read_pieces(evidence, "evidence"), read_pieces(contexts, "contexts")
    result = _scored(_best_named(golden, retrieved), retrieved, texts, *limits)
    for note in result.notes:
        warn(note)
    return result


def compare_evidence(
    evidence: Source,
    contexts: Mapping[str, Source] | Sequence[Source],
    documents: Source,
    k: int | None = None,
    budget: int | None = None,
    **options: Any,
) -> Comparison:
    """Score several chunkers or retrievers as `evaluate_evidence` does, and test the differences.

    `contexts` is {name: contexts}, or a list of files. `baseline`, `pairs`, `test`, `correction`,
    `alpha` and `seed` are as in `compare`.
    """
    design, limits = designed(**options), _limits(k, budget)
    if isinstance(contexts, list | tuple):
        contexts = dict(zip(names_of([*contexts]), contexts, strict=True))
    if not isinstance(contexts, Mapping) or not contexts:
        raise InputError(
            f"Found {shown(contexts)} in place of the contexts. Pass {{name: contexts}}."
        )
    golden, texts = read_pieces(evidence, "evidence"), Documents(read_documents(documents))
    results: dict[str, Evaluation] = {}
    for name, source in contexts.items():
        try:
            retrieved = read_pieces(source, "contexts")
            golden = [_best_named(golden, retrieved)]
            results[str(name)] = _scored(golden[0], retrieved, texts, *limits)
        except InputError as error:
            raise InputError(f"Run {shown(name)}: {error}") from None
    notes = list(attributed({name: each.notes for name, each in results.items()}).values())
    for note in notes:
        warn(note)
    questions = list(next(iter(results.values()))._queries)
    return tested(PairedRuns(results, questions, notes, []), design)


def _limits(k: Any, budget: Any) -> tuple[int | None, int | None]:
    if (budget := scalar(budget)) is not None and (type(budget) is not int or budget < 1):
        raise InputError(f"budget={shown(budget)} must be a whole number of characters, 1 or more.")
    return K.checked(k), budget


def _best_named(ways: list[Pieces], others: list[Pieces]) -> Pieces:
    """A table may name its questions by id and by text. The other side says which is in use."""
    return max(ways, key=lambda way: max(len(way.keys() & other.keys()) for other in others))


def _scored(
    golden: Pieces, ways: list[Pieces], texts: Documents, k: int | None, budget: int | None
) -> "EvidenceEvaluation":
    retrieved = _best_named(ways, [golden])
    judged = [question for question in golden if golden[question]]
    if golden.keys().isdisjoint(retrieved) or not judged:
        raise InputError(
            f"No question has both evidence and contexts. The evidence has {shown(min(golden))}, "
            f"and the contexts have {shown(min(retrieved))}. Spell the questions alike."
        )
    unanswered = [question for question in judged if not retrieved.get(question)]
    unjudged = [question for question in golden | retrieved if not golden.get(question)]
    notes = [f"No contexts for {listed(unanswered)}: scored 0."] if unanswered else []
    notes += [f"No evidence for {listed(unjudged)}: left out of the mean."] if unjudged else []
    answers = {}
    for question in judged:
        try:
            passages = list(map(texts.locate, golden[question]))
            chunks = _kept(retrieved.get(question, [])[:k], texts, budget)
        except InputError as error:
            raise InputError(f"Question {shown(question)}: {error}") from None
        spans = [span for span, _ in chunks]
        trimmed = [span for span, is_text in chunks if is_text]
        answer = Answer(passages, spans)
        answers[question] = Answer(passages, spans + _lost_spaces(answer, trimmed, texts))
    return EvidenceEvaluation(answers, texts.texts, notes)


def _kept(pieces: list[Piece], texts: Documents, budget: int | None) -> list[tuple[Span, bool]]:
    """Each chunk that fits the budget, and whether it was given as text."""
    kept = []
    for piece in pieces:
        if budget == 0:
            break
        if piece.start is None and not (piece.text or "").strip():
            continue
        span = texts.locate(piece)
        if budget is not None:
            span = span._replace(end=min(span.end, span.start + budget))
            budget -= length([span])
        kept.append((span, piece.start is None))
    return kept


def _lost_spaces(answer: Answer, trimmed: list[Span], texts: Documents) -> list[Span]:
    """White space of the evidence that is missed only because a chunk's text was trimmed."""
    edges = {(span.document, edge) for span in trimmed for edge in (span.start, span.end)}
    return [
        span
        for span, fate in (_fates(answer) if edges else ())
        if fate == "missed"
        and texts.texts[span.document][span.start : span.end].isspace()
        and not edges.isdisjoint({(span.document, span.start), (span.document, span.end)})
    ]


def _fates(answer: Answer) -> Iterator[tuple[Span, str]]:
    """Each stretch of evidence or of a chunk, in order, as "found", "missed" or "wasted"."""
    evidence, retrieved = merged(answer.passages), merged(answer.chunks)
    edges = {(span.document, edge) for span in evidence + retrieved for edge in span[1:]}
    for document, own in groupby(sorted(edges), key=lambda edge: edge[0]):
        for (_, start), (_, end) in pairwise(own):
            span = Span(document, start, end)
            is_retrieved = shared([span], retrieved)
            if shared([span], evidence):
                yield span, "found" if is_retrieved else "missed"
            elif is_retrieved:
                yield span, "wasted"


class EvidenceEvaluation(Evaluation):
    """An `Evaluation` of chunks, which have places in a text and no ids to judge."""

    def __init__(
        self, answers: Mapping[str, Answer], texts: Mapping[str, str], notes: list[str]
    ) -> None:
        scores = {name: [*map(measure, answers.values())] for name, measure in MEASURES.items()}
        questions: Any = dict.fromkeys(answers)
        super().__init__(Qrels({}, []), Run({}, []), questions, {**MEASURES}, scores, notes, None)
        self._answers, self._texts = answers, texts

    def explain(self, query: str | int, measure: Any = None) -> MarkedText:
        """One question's text, with what was found, missed and wasted marked."""
        if (question := str(query).strip()) not in self._answers:
            near = suggestion(question, self._answers)
            raise InputError(f"There is no question {shown(question)} with evidence.{near}")
        answer = self._answers[question]
        scores = {name: measure(answer) for name, measure in MEASURES.items()}
        return MarkedText(
            question, scores, [(*span, fate) for span, fate in _fates(answer)], self._texts
        )

    def _not_for_chunks(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError(
            "That needs judged documents, and these are chunks. Use explain(question)."
        )

    explore = precision_recall = _one_query = _not_for_chunks
