"""A function with each known mistake, written as a student might, without the catalogue's code."""

from math import exp, log, log2, log10, prod, sqrt
from statistics import mean, median

import numpy as np
from sklearn.metrics import dcg_score

import irlearn as ir


def div(a, b):
    return a / b if b else 0


def n_rel(j):
    return sum(g > 0 for g in j.values())


def ranks(j, r):
    return [i + 1 for i in range(len(r)) if j.get(r[i], 0) > 0]


def hits(j, r):
    return len(ranks(j, r))


def only(j, r):
    return {d: j[d] for d in r if d in j}


def precisions(j, r):
    return [hits(j, r[:i]) / i for i in ranks(j, r)]


def every_precision(j, r):
    return np.cumsum([j.get(d, 0) > 0 for d in r]) / np.arange(1, len(r) + 1)


def ap(j, r):
    return div(sum((n + 1) / i for n, i in enumerate(ranks(j, r))), n_rel(j))


def rr(j, r):
    return div(1, min(ranks(j, r), default=0))


def pr(j, r):
    return div(hits(j, r), len(r)), div(hits(j, r), n_rel(j))


def f(combine):
    return lambda j, r: combine(*pr(j, r))


def harmonic(p, r):
    return div(2 * p * r, p + r)


def curve(j, r):
    return [((n + 1) / n_rel(j), (n + 1) / i) for n, i in enumerate(ranks(j, r))]


def iprec(j, r, level):
    return max([p for recall, p in curve(j, r) if recall >= level] + [0])


def eleven(j, r):
    return [iprec(j, r, t / 10) for t in range(11)]


def nth_on(j, r, n):
    return max((p for _, p in curve(j, r)[max(n - 1, 0) :]), default=0)


def grades(j, r):
    return [j.get(d, 0) for d in r]


def dcg(gs, gain=lambda g: g, by=lambda i: log2(i + 1)):
    return sum(gain(g) / by(i) for i, g in enumerate(gs, 1))


def dcg_with(**changes):
    return lambda j, r: dcg(grades(j, r), **changes)


def best(gs):
    return sorted(gs, reverse=True)


def ndcg5(ideal):
    return lambda j, r: div(dcg(grades(j, r[:5])), dcg(ideal(j, r)))


def burges(g):
    return 2**g - 1


def rbp(at):
    return sum(0.2 * 0.8 ** (i - 1) for i in at)


def err(j, r, chance=lambda g: (2**g - 1) / 16, by=lambda i: i):
    c = [chance(g) for g in grades(j, r)]
    reach = np.cumprod([1] + [1 - x for x in c])
    return sum(reach[i] * c[i] / by(i + 1) for i in range(len(c)))


def bpref(j, r, term=lambda n, big_n, big_r: div(min(n, big_r), min(big_n, big_r)), over=None):
    big_n, above = len(j) - n_rel(j), np.cumsum([j.get(d) == 0 for d in r])
    total = sum(1 - term(above[i - 1], big_n, n_rel(j)) for i in ranks(j, r))
    return div(total, n_rel(j) if over is None else over)


def each(q, run, score=ap):
    return [score(q[name], run.get(name, [])) for name in q]


def by_score(key):
    return lambda j, s: ap(j, sorted(s, key=lambda d: key(d, s[d])))


def sklearn_dcg(j, s):
    if len(s) < 2:
        return sum(grades(j, s))
    return dcg_score([grades(j, s)], [list(s.values())])


def first_pass(j, r):
    total = 0
    for i, d in enumerate(r, 1):
        total += j.get(d, 0) / log2(i + 1)
        return total


def first_hit_only(j, r):
    for i, d in enumerate(r, 1):
        if j.get(d, 0) > 0:
            return 1 / i / n_rel(j)
    return 0


def overwrites(j, r, skip=False):
    total = 0
    for i, g in enumerate(grades(j, r), 1):
        if g or not skip:
            total = g / log2(i + 1)
    return total


def one_list(q, run):
    labels = [q[name].get(d, 0) for name in q for d in run.get(name, [])]
    return div(
        sum(precisions(dict(enumerate(labels)), range(len(labels)))), sum(map(n_rel, q.values()))
    )


FALLOUT, EXP = "Fallout(collection_size=200)", "(gain='exponential')"


# name: (measure, function, further options of check_implementation)
def returns_in_both_loops(judgments, ranking):
    def gain(in_order):
        for grade in in_order:
            return grade
        return 0

    return div(gain(grades(judgments, ranking)), gain(best(judgments.values())))


def returns_at_the_first_query(qrels, run):
    for score in each(qrels, run):
        return score / len(qrels)


def keeps_the_last_query(qrels, run):
    for score in each(qrels, run):
        total = score
    return total / len(qrels)


FUNCTIONS = {
    "return-inside-loop": ("DCG", first_pass),
    "return-inside-both-loops": ("nDCG", returns_in_both_loops),
    "return-at-first-hit": ("AP", first_hit_only),
    "only-last-result": ("DCG", overwrites),
    "only-last-hit": ("DCG", lambda j, r: overwrites(j, r, skip=True)),
    "only-first-query": ("MAP", returns_at_the_first_query),
    "only-last-query": ("MAP", keeps_the_last_query),
    "hit-gain-without-minus-one": ("DCG", dcg_with(gain=lambda g: 2**g if g else 0)),
    "results-not-cut": ("nDCG@5", lambda j, r: div(dcg(grades(j, r)), dcg(best(j.values())[:5]))),
    "upside-down": ("nDCG", lambda j, r: dcg(best(j.values())) / dcg(grades(j, r))),
    "queries-flattened": ("MAP", one_list),
    "queries-merged": (
        "MAP",
        lambda q, run: ap(
            {d: g for j in q.values() for d, g in j.items()}, [d for n in q for d in run.get(n, [])]
        ),
    ),
    "precision-over-judged": ("P@5", lambda j, r: div(hits(j, r[:5]), len(only(j, r[:5])))),
    "rbp-graded-to-one": (
        "RBP",
        lambda j, r: 0.2 * sum(g / max(j.values()) * 0.8**i for i, g in enumerate(grades(j, r))),
    ),
    "short-list-as-divisor": ("P@5", lambda j, r: hits(j, r[:5]) / len(r[:5])),
    "recall-for-precision": ("P", lambda j, r: pr(j, r)[1]),
    "precision-over-best-possible": ("P@5", lambda j, r: hits(j, r[:5]) / min(5, n_rel(j))),
    "hits-past-the-cutoff": ("P@5", lambda j, r: hits(j, r) / 5),
    "precision-for-recall": ("R@5", lambda j, r: hits(j, r[:5]) / 5),
    "success-for-share": ("R@5", lambda j, r: hits(j, r[:5]) > 0),
    "missed-documents-forgotten": ("R@5", lambda j, r: div(hits(j, r[:5]), hits(j, r))),
    "recall-capped": ("R@5", lambda j, r: div(hits(j, r[:5]), min(5, n_rel(j)))),
    "divided-by-all-judged": ("R", lambda j, r: hits(j, r) / len(j)),
    "count-for-share": ("P@5", lambda j, r: hits(j, r[:5])),
    "grades-added-up": ("P@5", lambda j, r: sum(grades(j, r[:5])) / 5),
    "one-minus-precision": (FALLOUT, lambda j, r: 1 - hits(j, r) / len(r)),
    "fallout-over-collection": (FALLOUT, lambda j, r: (len(r) - hits(j, r)) / 200),
    "fallout-forgets-missed": (FALLOUT, lambda j, r: (len(r) - hits(j, r)) / (200 - hits(j, r))),
    "fallout-over-judged": (FALLOUT, lambda j, r: (len(r) - hits(j, r)) / (len(j) - n_rel(j))),
    "fallout-skips-unjudged": (
        FALLOUT,
        lambda j, r: sum(j.get(d) == 0 for d in r) / (200 - n_rel(j)),
    ),
    "specificity-for-fallout": (
        FALLOUT,
        lambda j, r: (200 - n_rel(j) - len(r) + hits(j, r)) / (200 - n_rel(j)),
    ),
    "arithmetic-mean-for-f": ("F", f(lambda p, r: (p + r) / 2)),
    "geometric-mean-for-f": ("F", f(lambda p, r: sqrt(p * r))),
    "beta-not-squared": ("F(beta=2)", f(lambda p, r: div(3 * p * r, 2 * p + r))),
    "beta-on-recall": ("F(beta=2)", f(lambda p, r: div(5 * p * r, p + 4 * r))),
    "beta-ignored": ("F(beta=2)", f(harmonic)),
    "f-without-factor": ("F", f(lambda p, r: div(p * r, p + r))),
    "r-as-number-retrieved": ("Rprec", lambda j, r: pr(j, r)[0]),
    "r-precision-uncut": ("Rprec", lambda j, r: pr(j, r)[1]),
    "r-precision-of-short-list": ("Rprec", lambda j, r: pr(j, r[: n_rel(j)])[0]),
    "recall-for-success": ("Success@5", lambda j, r: pr(j, r[:5])[1]),
    "count-for-success": ("Success@5", lambda j, r: hits(j, r[:5])),
    "success-needs-all": ("Success", lambda j, r: pr(j, r)[1] == 1),
    "ap-over-hits": ("AP", lambda j, r: np.mean([p for _, p in curve(j, r)] or 0)),
    "ap-over-min": ("AP@5", lambda j, r: div(sum(precisions(j, r[:5])), min(5, n_rel(j)))),
    "ap-over-all-relevant": ("AP(denominator='hits')", ap),
    "ap-over-listed": ("AP@5", lambda j, r: ap(only(j, r), r[:5])),
    "ap-over-length": ("AP@5", lambda j, r: sum(precisions(j, r[:5])) / 5),
    "ap-not-divided": ("AP@5", lambda j, r: sum(precisions(j, r[:5]))),
    "ap-mean-of-every-rank": ("AP", lambda j, r: every_precision(j, r).mean()),
    "ap-sums-every-rank": ("AP", lambda j, r: div(every_precision(j, r).sum(), n_rel(j))),
    "ap-of-reciprocal-ranks": ("AP", lambda j, r: div(sum(1 / i for i in ranks(j, r)), n_rel(j))),
    "ap-counts-hit-late": (
        "AP@9",
        lambda j, r: sum(hits(j, r[: i - 1]) / i for i in ranks(j, r[:9])) / n_rel(j),
    ),
    "ap-interpolated": (
        "AP@9",
        lambda j, r: sum(iprec(j, r[:9], x) for x, _ in curve(j, r[:9])) / n_rel(j),
    ),
    "ap-of-eleven-points": ("AP", lambda j, r: mean(eleven(j, r))),
    "ap-by-trapezoids": (
        "AP",
        lambda j, r: (
            np.diff([0, *(np.cumsum(np.array(grades(j, r)) > 0) / n_rel(j))])
            @ np.convolve([1, *every_precision(j, r)], [0.5, 0.5], "valid")
        ),
    ),
    "ranks-from-zero": (
        "AP",
        lambda j, r: div(sum(n / (i - 1) for n, i in enumerate(ranks(j, r), 1)), n_rel(j)),
    ),
    "ranks-from-two": ("RR", lambda j, r: rr(j, ["", *r])),
    "not-interpolated": (
        "IPrec@0.4",
        lambda j, r: [*(p for x, p in curve(j, r) if x >= 0.4), 0][0],
    ),
    "recall-strictly-above": ("IPrec@0.5", lambda j, r: iprec(j, r, 0.500001)),
    "interpolated-leftwards": (
        "IPrec@0.5",
        lambda j, r: max([p for x, p in curve(j, r) if x <= 0.5] + [0]),
    ),
    "curve-carried-on": ("IPrec@0.8", lambda j, r: iprec(j, r, 0.8) or curve(j, r)[-1][1]),
    "level-rounded-to-documents": (
        "IPrec@0.7",
        lambda j, r: nth_on(j, r, int(0.7 * n_rel(j) + 0.9)),
    ),
    "level-rounded-to-nearest": ("IPrec@0.4", lambda j, r: nth_on(j, r, round(0.4 * n_rel(j)))),
    "levels-in-floating-point": (
        "AP11",
        lambda j, r: mean(iprec(j, r, x) for x in np.linspace(0, 1, 11).tolist()),
    ),
    "level-zero-left-out": ("AP11", lambda j, r: mean(eleven(j, r)[1:])),
    "eleven-over-ten": ("AP11", lambda j, r: sum(eleven(j, r)) / 10),
    "unreached-levels-dropped": ("AP11", lambda j, r: mean(filter(None, eleven(j, r)))),
    "rr-of-every-hit": ("RR", lambda j, r: sum(1 / i for i in ranks(j, r))),
    "rr-mean-of-hits": ("RR", lambda j, r: mean(1 / i for i in ranks(j, r))),
    "rr-of-last-hit": ("RR", lambda j, r: div(1, max(ranks(j, r), default=0))),
    "rank-for-reciprocal": ("RR", lambda j, r: min(ranks(j, r), default=0)),
    "rr-credit-for-nothing": ("RR", lambda j, r: 1 / min(ranks(j, r), default=len(r) + 1)),
    "ideal-from-retrieved": ("nDCG@5", ndcg5(lambda j, r: best(grades(j, r))[:5])),
    "ideal-from-top-k": ("nDCG@5", ndcg5(lambda j, r: best(grades(j, r[:5])))),
    "ideal-cut-to-length": ("nDCG@5", ndcg5(lambda j, r: best(j.values())[: len(r[:5])])),
    "ideal-not-cut": ("nDCG@5", ndcg5(lambda j, r: best(j.values()))),
    "ideal-not-sorted": ("nDCG@5", ndcg5(lambda j, r: list(j.values())[:5])),
    "ideal-worst-first": ("nDCG@5", ndcg5(lambda j, r: sorted(j.values())[:5])),
    "ideal-all-perfect": ("nDCG@5", ndcg5(lambda j, r: [max(j.values())] * 5)),
    "ideal-with-linear-gain": (
        f"nDCG{EXP}",
        lambda j, r: div(dcg(grades(j, r), burges), dcg(best(j.values()))),
    ),
    "ideal-not-discounted": ("nDCG", lambda j, r: div(dcg(grades(j, r)), sum(j.values()))),
    "not-normalised": ("nDCG", dcg_with()),
    "exponential-gain": ("DCG", dcg_with(gain=burges)),
    "linear-gain": (f"DCG{EXP}", dcg_with()),
    "original-discount": ("DCG", dcg_with(by=lambda i: log2(i) or 1)),
    "log2-discount": ("DCG(discount='original')", dcg_with()),
    "binary-gain": ("DCG", dcg_with(gain=bool)),
    "gain-without-minus-one": (f"DCG{EXP}", dcg_with(gain=lambda g: 2**g)),
    "minus-one-in-exponent": (f"DCG{EXP}", dcg_with(gain=lambda g: 2**g / 2)),
    "caret-for-power": (f"DCG{EXP}", dcg_with(gain=lambda g: 2 ^ g - 1)),
    "bracketed-caret-for-power": (f"DCG{EXP}", dcg_with(gain=lambda g: (2 ^ g) - 1)),
    "natural-logarithm": ("DCG", dcg_with(by=lambda i: log(i + 1))),
    "base-ten-logarithm": ("DCG", dcg_with(by=lambda i: log10(i + 1))),
    "discount-one-rank-late": ("DCG", lambda j, r: dcg([0, *grades(j, r)])),
    "discount-from-rank-zero": (
        "DCG(discount='original')",
        dcg_with(by=lambda i: 1 if i < 3 else log2(i - 1)),
    ),
    "discount-by-rank": ("DCG", dcg_with(by=float)),
    "no-discount": ("DCG", lambda j, r: sum(grades(j, r))),
    "discount-multiplied": ("DCG", dcg_with(by=lambda i: 1 / log2(i + 1))),
    "dcg-for-cg": ("CG", dcg_with()),
    "gain-averaged": ("CG", lambda j, r: mean(grades(j, r))),
    "ties-averaged": ("DCG", sklearn_dcg, "scores"),
    "rbp-not-scaled": ("RBP", lambda j, r: sum(0.8 ** (i - 1) for i in ranks(j, r))),
    "rbp-power-of-rank": ("RBP", lambda j, r: 0.2 * sum(0.8**i for i in ranks(j, r))),
    "rbp-p-as-stopping": ("RBP", lambda j, r: 0.8 * sum(0.2 ** (i - 1) for i in ranks(j, r))),
    "rbp-graded": ("RBP", lambda j, r: 0.2 * sum(g * 0.8**i for i, g in enumerate(grades(j, r)))),
    "rbp-over-list": ("RBP", lambda j, r: rbp(ranks(j, r)) / rbp(range(1, len(r) + 1))),
    "residual-without-tail": (
        "RBP(residual=True)",
        lambda j, r: rbp(i for i, d in enumerate(r, 1) if d not in j),
    ),
    "residual-of-tail-alone": ("RBP(residual=True)", lambda j, r: 0.8 ** len(r)),
    "err-without-cascade": ("ERR", dcg_with(gain=lambda g: burges(g) / 16, by=float)),
    "err-scale-from-judgments": (
        "ERR@9",
        lambda j, r: err(j, r[:9], lambda g: burges(g) / 2 ** max(j.values())),
    ),
    "err-linear-chance": ("ERR", lambda j, r: err(j, r, lambda g: g / 4)),
    "err-top-grade-certain": ("ERR", lambda j, r: err(j, r, lambda g: burges(g) / 15)),
    "err-without-rank": ("ERR", lambda j, r: err(j, r, by=lambda i: 1)),
    "err-log-discount": ("ERR", lambda j, r: err(j, r, by=lambda i: log2(i + 1))),
    "judged-over-k": ("Judged@5", lambda j, r: len(only(j, r[:5])) / 5),
    "grade-zero-as-unjudged": ("Judged", lambda j, r: div(sum(bool(j.get(d)) for d in r), len(r))),
    "unjudged-share": ("Judged", lambda j, r: div(len(set(r) - set(j)), len(r))),
    "judged-over-judgments": ("Judged", lambda j, r: div(len(only(j, r)), len(j))),
    "bpref-counts-unjudged": (
        "Bpref",
        lambda j, r: div(
            sum(
                1 - div(min(i - n, n_rel(j)), min(len(j) - n_rel(j), n_rel(j)))
                for n, i in enumerate(ranks(j, r), 1)
            ),
            n_rel(j),
        ),
    ),
    "bpref-penalty-over-r": (
        "Bpref",
        lambda j, r: bpref(j, r, lambda n, _, big_r: min(n, big_r) / big_r),
    ),
    "bpref-penalty-over-n": ("Bpref", lambda j, r: bpref(j, r, lambda n, big_n, _: div(n, big_n))),
    "bpref-not-capped": ("Bpref", lambda j, r: bpref(j, r, lambda n, *both: div(n, min(both)))),
    "bpref-over-hits": ("Bpref", lambda j, r: bpref(j, r, over=hits(j, r))),
    "bpref-n-from-list": (
        "Bpref",
        lambda j, r: bpref(only(j, r) | {d: g for d, g in j.items() if g}, r),
    ),
    "unanswered-dropped": ("MAP", lambda q, run: mean(ap(q[n], run[n]) for n in q if n in run)),
    "unanswered-counted": ("MAP", lambda q, run: mean(each(q, run)), "skip"),
    "unjudged-queries-counted": ("MAP", lambda q, run: sum(each(q, run)) / len(q | run)),
    "barren-queries-dropped": (
        "MAP",
        lambda q, run: mean(each({n: q[n] for n in q if n_rel(q[n])}, run)),
    ),
    "zero-scores-dropped": ("MRR", lambda q, run: mean(filter(None, each(q, run, rr)))),
    "micro-average": (
        "MAP",
        lambda q, run: (
            sum(each(q, run, lambda j, r: ap(j, r) * n_rel(j))) / sum(map(n_rel, q.values()))
        ),
    ),
    "sum-for-mean": ("MAP", lambda q, run: sum(each(q, run))),
    "median-for-mean": ("MAP", lambda q, run: median(each(q, run))),
    "reciprocal-of-mean-rank": (
        "MRR",
        lambda q, run: 1 / mean(at[0] for at in each(q, run, ranks) if at),
    ),
    "geometric-for-arithmetic": (
        "MAP",
        lambda q, run: exp(mean(log(max(x, 1e-5)) for x in each(q, run))),
    ),
    "arithmetic-for-geometric": ("GMAP", lambda q, run: mean(each(q, run))),
    "gmap-without-floor": ("GMAP", lambda q, run: prod(each(q, run)) ** (1 / len(q))),
    "gmap-floor-added": (
        "GMAP",
        lambda q, run: exp(mean(log(x + 1e-5) for x in each(q, run))) - 1e-5,
    ),
    "gmap-left-as-logarithm": (
        "GMAP",
        lambda q, run: mean(log(max(x, 1e-5)) for x in each(q, run)),
    ),
    "judged-as-relevant": ("P@5", lambda j, r: sum(d in j for d in r[:5]) / 5),
    "threshold-of-two": ("AP", lambda j, r: ap({d: g >= 2 for d, g in j.items()}, r)),
    "threshold-of-one": ("AP(rel=2)", ap),
    "threshold-excluded": ("P(rel=2)@5", lambda j, r: sum(g > 2 for g in grades(j, r[:5])) / 5),
    "higher-grades-excluded": ("P@5", lambda j, r: grades(j, r[:5]).count(1) / 5),
    "unjudged-removed": ("AP", lambda j, r: ap(j, list(only(j, r)))),
    "unjudged-kept": ("AP(judged_only=True)", ap),
    "unjudged-as-relevant": ("P@5", lambda j, r: sum(j.get(d) != 0 for d in r[:5]) / 5),
    "cutoff-ignored": ("AP@5", ap),
    "cutoff-one-short": ("P@5", lambda j, r: sum(i < 5 for i in ranks(j, r)) / 5),
    "cutoff-one-long": ("RR@5", lambda j, r: rr(j, [d for i, d in enumerate(r) if i <= 5])),
    "repeats-counted-twice": ("AP", ap, "repeats"),
    "ties-in-file-order": ("AP", lambda j, s: ap(j, sorted(s, key=s.get, reverse=True)), "scores"),
    "ties-by-ascending-id": ("AP", by_score(lambda d, score: (-score, d)), "scores"),
    "scores-ignored": ("AP", lambda j, s: ap(j, list(s)), "scores"),
    "lowest-score-first": ("AP", by_score(lambda d, score: score), "scores"),
    "nothing-scores-one": ("R", lambda j, r: hits(j, r) / n_rel(j) if n_rel(j) else 1),
    "percentage": ("P@5", lambda j, r: 20 * hits(j, r[:5])),
}

# P and R are 1 and 1/2 for one query, and 1/4 and 1 for the other.
TWO_QUERIES = {"x": {"a", "b"}, "y": {"a"}}, {"x": ["a"], "y": ["a", "b", "c", "d"]}

# Those that only `diagnose` can meet. name: (measure, judgments, ranking, value worked by hand)
SUBTOPICS = {"x": ["a", "b", "c"], "y": ["a", "b"], "z": ["m"]}
DIVERSE = ir.read_subtopics({"q": SUBTOPICS})["q"], ["c", "a", "b"]


def over(gains, ideal):
    return div(*(sum(g / log2(i + 2) for i, g in enumerate(each)) for each in (gains, ideal)))


VALUES = {
    "subtopics-from-retrieved": ("StRecall@1", *DIVERSE, 1 / 2),
    "subtopics-counted-again": ("StRecall", *DIVERSE, 5 / 3),
    "documents-for-subtopics": ("StRecall@1", *DIVERSE, 1 / 4),
    "repeats-not-discounted": ("alpha_nDCG@3", *DIVERSE, over([1, 2, 2], [2, 2, 1])),
    "repeats-worth-nothing": ("alpha_nDCG@3", *DIVERSE, over([1, 1, 0], [2, 1, 0])),
    "greedy-ideal-from-retrieved": ("alpha_nDCG@3", *DIVERSE, over([1, 1.5, 0.75], [2, 1, 0.25])),
    "ideal-not-greedy": ("alpha_nDCG(alpha=0.8)@2", *DIVERSE, over([1, 1.2], [2, 0.4])),
    "negative-gain": ("CG", {"a": 3, "b": -1}, ["a", "b"], 3 - 1),
    "arguments-swapped": ("AP", ["c", "y", "z"], ["a", "b", "c", "d", "e", "f", "g"], 1 / 7),
    "scores-in-32-bits": ("RR", {"a"}, {"a": 1 + 1e-9, "b": 1}, 1 / 2),
    "repeats-keep-their-place": ("RR", {"a"}, ["b", "b", "a"], 1 / 3),
    "micro-average-of-f": ("F", *TWO_QUERIES, harmonic(2 / 5, 2 / 3)),
    "f-of-means": ("F", *TWO_QUERIES, harmonic(5 / 8, 3 / 4)),
}
