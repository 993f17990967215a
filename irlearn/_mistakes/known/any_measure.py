"""Mistakes in what is relevant and where the list ends, which most measures share."""

from irlearn._mistakes.mistake import Mistake

MISTAKES = (
    Mistake(
        "judged-as-relevant",
        "=rel",
        "Took every judged document as relevant",
        "You took every judged document as relevant, {judged} in all. Those with a grade of {rel} "
        "or more number {relevant}; a grade of 0 says that a document is not relevant.",
        {"relevant_ids": lambda a: set(a.judgments)},
    ),
    Mistake(
        "threshold-of-two",
        "=rel",
        "Counted only grades of 2 or more",
        "You counted a document as relevant from grade 2. Here a grade of {rel} is the least that "
        "counts, which makes {relevant:relevant document}.",
        options={"rel": 2},
        whose="collections where grade 1 is too weak to count",
        plausible=lambda a: max(a.judgments.values(), default=0) >= 2,
    ),
    Mistake(
        "threshold-of-one",
        "=rel",
        "Counted every grade above 0",
        "You counted a document as relevant from grade 1. Here a grade of {rel} is the least that "
        "counts, which makes {relevant:relevant document}.",
        options={"rel": 1},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "threshold-excluded",
        "=rel",
        "Wrote > for >=",
        "You counted only grades above {rel}. A grade of exactly {rel} is relevant too.",
        {"relevant_ids": lambda a: {d for d, grade in a.judgments.items() if grade > a.rel}},
        plausible=lambda a: max(a.judgments.values(), default=0) > a.rel,
    ),
    Mistake(
        "higher-grades-excluded",
        "=rel",
        "Wrote == for >=",
        "You counted only grades of exactly {rel}. Higher grades are relevant too, which makes "
        "{relevant:relevant document}.",
        {"relevant_ids": lambda a: {d for d, grade in a.judgments.items() if grade == a.rel}},
    ),
    Mistake(
        "unjudged-removed",
        "*",
        "Took the unjudged results out",
        "You closed up the list over its {unjudged:unjudged result}. Here an unjudged result "
        "keeps its place.",
        options={"judged_only": True},
        whose="condensed lists, which hold judged results alone",
    ),
    Mistake(
        "unjudged-kept",
        "*",
        "Left the unjudged results in",
        "You scored all {listed:result}. Here the unjudged ones are taken out first.",
        options={"judged_only": False},
        whose="trec_eval, and irlearn's default",
    ),
    Mistake(
        "unjudged-as-relevant",
        "=rel",
        "Took unjudged results as relevant",
        "You counted the {unjudged:unjudged result} as relevant. Unjudged counts as not relevant.",
        {
            "hits": lambda a: [
                i for i, d in enumerate(a.top, 1) if d in a.relevant_ids or d not in a.judgments
            ]
        },
    ),
    Mistake(
        "cutoff-ignored",
        "=k",
        "Ignored the cutoff",
        "You scored the whole list of {listed:result}, with no cutoff. Here k is {k}.",
        {"k": lambda a: None},
        when=lambda options: options["k"],
    ),
    Mistake(
        "cutoff-one-short",
        "=k",
        "Stopped one result early",
        "You stopped just before rank {k}. The top {k} includes it.",
        {"depth": lambda a: a.k and a.k - 1},
        when=lambda options: options["k"],
    ),
    Mistake(
        "cutoff-one-long",
        "=k",
        "Went one result too far",
        "You went one result past rank {k}, as happens when ranks are counted from 0.",
        {"depth": lambda a: a.k and a.k + 1},
        when=lambda options: options["k"],
    ),
    Mistake(
        "nothing-scores-one",
        "P Recall F Rprec AP nDCG Judged Bpref",
        "Scored 0/0 as 1",
        "With {retrieved:result} and {relevant:relevant document} there is nothing to divide by, "
        "and you scored that as perfect. Here 0/0 is 0.",
        {"value": lambda a: a.total / a.divisor if a.divisor else 1},
        whose="those who find no fault in an empty task",
    ),
    Mistake(
        "percentage",
        "*",
        "A percentage",
        "You multiplied by 100. Give the score itself, or write it as text with a % sign.",
        {"reported": lambda a: 100 * a.value},
    ),
)
