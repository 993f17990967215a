"""An opener on a page. Its views are stored there, so it works at first paint, with no Python."""

import json
from html import escape
from itertools import chain
from pathlib import Path

from irlearn.display import svg
from irlearn.explorers.live import score_text
from irlearn.explorers.scene import Scene, View

_PAGE = Path(__file__).with_name("page")


def stored_opener(scene: Scene) -> str:
    (control,) = scene.controls
    views = [scene.view({control.name: value}) for _, value in control.choices]
    texts, start = [text for text, _ in control.choices], control.place(control.start)
    spoken = [
        f"{text}. {_scores(view)}. {view.caption}".strip()
        for text, view in zip(texts, views, strict=True)
    ]
    # Views have much in common, such as their axes, so each different piece is stored once.
    in_pieces = [_pieces(view) for view in views]
    places = {piece: at for at, piece in enumerate(dict.fromkeys(chain(*in_pieces)))}
    stored = {
        "texts": texts,
        "spoken": spoken,
        "pieces": list(places),
        "views": [[places[piece] for piece in pieces] for pieces in in_pieces],
    }
    data = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    data = data.replace("</", "<\\/").replace("<!", "<\\u0021")
    # In the page itself, since a script's own file would cost another trip to the server.
    script = "".join(
        (_PAGE / name).read_text(encoding="utf-8") for name in ("range.js", "opener.js")
    )
    return (
        f'<div class="irl-opener" role="group" aria-label="{escape(scene.title)}">'
        f'<div class="irl-opener-title">{escape(scene.title)}</div>'
        f'<div class="irl-control"><span aria-hidden="true">{escape(control.label)}</span>'
        f'<input type="range" min="0" max="{len(views) - 1}" value="{start}" autocomplete="off" '
        f'aria-label="{escape(control.label)}" aria-valuetext="{escape(spoken[start])}" disabled>'
        f'<b aria-hidden="true">{escape(texts[start])}</b></div>'
        f'<div class="irl-opener-view">{"".join(in_pieces[start])}</div>'
        f'<script type="application/json">{data}</script>'
        f"<script>{{{script.replace('export ', '')}}}</script></div>"
    )


def _scores(view: View) -> str:
    return ", ".join(f"{label} = {score_text(score)}" for label, score in view.scores.items())


def _pieces(view: View) -> list[str]:
    scores = "".join(
        f'<span class="irl-{"also" if at else "score"}">'
        f"{escape(label)} = {score_text(score)}</span>"
        for at, (label, score) in enumerate(view.scores.items())
    )
    pieces = [
        f'<div class="irl-scores">{scores}</div>',
        f'<div class="irl-caption">{escape(view.caption)}</div>',
        view.table and f'<div class="irl-opener-table">{view.table}</div>',
    ]
    for chart in view.charts:
        box, description = f"0 0 {svg.WIDTH} {svg.HEIGHT}", escape(chart.description)
        pieces += [f'<svg viewBox="{box}" role="img" aria-label="{description}">']
        pieces += [*svg.as_layers(chart), "</svg>"]
    return pieces
