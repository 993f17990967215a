"""Problems on kappa and accuracy, whose data is a table of counts."""

from dataclasses import dataclass

from irlearn.display.explain import explain
from irlearn.display.matrix import ConfusionMatrix, agreement_matrix
from irlearn.display.tables import Table
from irlearn.errors import InputError
from irlearn.feedback.feedback import Feedback
from irlearn.feedback.given import read_given
from irlearn.feedback.rate_mistakes import wrong_rates
from irlearn.measures.confusion_matrix import KAPPA, POOLED_KAPPA, Rate
from irlearn.text import decimal

from .computing import Numeric
from .drawing import Dice
from .task import Prose, joined

TRIES = 300
VISIBLE = 0.0107  # a gap that rounding cannot close, and that no simple fraction sits on
_KAPPA_HINTS = (
    "Find the observed agreement: the share of documents that got the same label from both.",
    "Find the chance that both say R, and the chance that both say N. Add the two.",
    "Kappa is (observed − chance) / (1 − chance).",
)
_ACCURACY_HINTS = (
    "The correct decisions are the true positives and the true negatives.",
    "Divide their number by the number of all the documents.",
)


@dataclass(frozen=True, kw_only=True, eq=False)
class RateByHand(Numeric):
    rate: Rate
    matrix: ConfusionMatrix

    def table(self) -> Table:
        """The counts alone: adding them up is part of the work."""
        head, *rows, _ = (row[:-1] for row in self.matrix._table())
        return Table(head, [[cell.split(" (")[0] for cell in row] for row in rows], ruled=True)

    def asked(self) -> Prose:
        return joined(self.question, Prose(self.table().as_markdown(), self.table().as_text()))

    def mark(self, answer: object) -> Feedback:
        if not (feedback := super().mark(answer)):
            fits = read_given(answer).matches(wrong_rates(self.rate, self.matrix))
            feedback.mistakes = tuple(each.name for each in fits)
        return feedback

    def solved(self) -> Prose:
        working = explain(self.rate.title, self.matrix)
        return joined(
            f"**Solution.** {self.rate.title} is {decimal(self.answer)}.",
            self.reasoning,
            Prose(f"$${working.latex}$$", str(working)),
        )


def draw_rate(rate: Rate, seed: int | str, level: int, heading: str = "") -> RateByHand:
    """The same seed always gives the same counts, on which every known mistake shows."""
    is_kappa = rate in (KAPPA, POOLED_KAPPA)
    if not is_kappa and rate.title != "Accuracy":
        raise InputError(f"There is no practice on {rate.title}. Choose kappa or accuracy.")
    dice = Dice(f"{rate.title}/{seed}")
    for _ in range(TRIES):
        matrix = _draw(dice, level, is_kappa=is_kappa)
        right, wrong = rate.method(matrix), wrong_rates(rate, matrix)
        if (
            right > 0.1
            and len(wrong) >= 6
            and min(abs(v - right) for v in wrong.values()) > VISIBLE
        ):
            break
    replies: dict[float, str] = {}
    for mistake, value in wrong.items():
        replies.setdefault(value, mistake.says)
    if is_kappa:
        whose = "pooled marginals" if rate is POOLED_KAPPA else "separate marginals (Cohen's)"
        question = f"Two judges label documents R (relevant) or N (not). Find kappa, with {whose}."
    else:
        question = "A search divides a collection as this table shows. Find its accuracy."
    return RateByHand(
        name="practice",
        question=heading + question,
        rate=rate,
        matrix=matrix,
        answer=right,
        replies=replies,
        hints=_KAPPA_HINTS if is_kappa else _ACCURACY_HINTS,
        reasoning=rate.convention if is_kappa else "Accuracy is the share of right decisions.",
    )


def _draw(dice: Dice, level: int, *, is_kappa: bool) -> ConfusionMatrix:
    total = dice.pick([20, 25, 40, 50] if level == 1 else [80, 100, 125, 200])
    both, only_first = dice.pick(range(total // 6, total * 2 // 5)), dice.pick(range(1, total // 4))
    only_second = dice.pick(range(1, total // 4))
    counts = [[both, only_first], [only_second, total - both - only_first - only_second]]
    if is_kappa:
        return agreement_matrix(counts, ["R", "N"])
    return ConfusionMatrix(counts, ["relevant", "not relevant"], positive="relevant")
