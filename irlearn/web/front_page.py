"""The front page's opener: one slider reranks a list, and the measures disagree about it."""

from irlearn import evaluate, toy
from irlearn.authoring import Opener, View, list_view, slider

QUERY = "stale-bread"
MEASURES = {"Precision@5": "P@5", "Reciprocal rank": "RR", "nDCG@10": "nDCG@10"}


def _scores(popularity: float) -> dict[str, float]:
    run = {QUERY: toy.search(QUERY, popularity=popularity)}
    return evaluate({QUERY: toy.judgments(QUERY)}, run, MEASURES).mean


def _view(popularity: float) -> View:
    before, now = _scores(0), _scores(popularity)
    better = " and ".join(name for name in now if now[name] > before[name] + 0.005) or "none"
    worse = " and ".join(name for name in now if now[name] < before[name] - 0.005) or "none"
    caption = f"Higher than at the start: {better}. Lower: {worse}."
    caption = caption if popularity else "Move the slider, and watch which scores rise and fall."
    ranking = toy.search(QUERY, popularity=popularity)
    return list_view(MEASURES, toy.judgments(QUERY), ranking, caption=caption)


OPENER = Opener(
    f"Ten results for “{toy.queries[QUERY].text}”, from a toy search engine",
    slider("popularity", "Favour popular pages", [step / 10 for step in range(11)], 0),
    _view,
)
