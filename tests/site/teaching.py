"""An instructor's folder: notebooks of their own, which the tests' one site is built with."""

import base64

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

ADDED = ["Week_3_1", "notes", "week_4"]  # their pages
HOSTILE = "</script><img src=x onerror=alert(1)>"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
PROSE = """# Week 3: <em>our</em> library

![a file](my%20dot.svg) ![pasted](attachment:dot.svg) Recall $ h / R $, as in
[lesson 2](../course/02_recall.ipynb#The-definition). See [the notes](notes.ipynb) and
[the key](key.txt).

# A second title
"""
CODE = [
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport irlearn as ir\n"
    "from irlearn.authoring import ByHand, Choice, Option, WriteFunction",
    "grades = {}\nfor name in 'bz':\n    grades[name] = 1\nplt.plot([1, 2])",
    f"shown = ir.explore('P@1', grades, ['a', 'b'], title={HOSTILE!r})\nshown",
    "first = ir.exercise(ByHand(question='AP?', measure='AP', data=ir.from_grades('NR', missed=1)))"
    "\nfirst",
    "first.check(...)",
    "shown.move('b', 1)",
    "def double(x):\n    return 2 * x\n\n"
    "ir.exercise(WriteFunction(question='Double it.', answer=double, cases=[(1,), (5,)]))",
    "options = {key: Option(key, 'So it is.') for key in 'xyz'}\n"
    "ir.exercise(Choice(question='Which?', options=options, answer=('x', 'z')))",
]
# Week 3 has lost its first explorer, and the course's `ap-by-hand`, to other pages.
MOVED = """import irlearn as ir
goal = ir.Goal("Score 1.", lambda now, start: now.value == 1)
ir.explore("RR", {"b"}, ["a", "b"], goal=goal)"""


def write_folder(folder):
    """Write their files, and return the notebooks' names as they would type them."""
    pasted = {"dot.svg": {"image/svg+xml": base64.b64encode(DOT.encode()).decode()}}
    was = {"tags": ["was:Week_3_1/explorer-1"]}
    notebooks = {
        "Week 3 #1.ipynb": [
            new_markdown_cell(PROSE, attachments=pasted),
            new_markdown_cell("Tell them about the exam.", metadata={"tags": ["notebook-only"]}),
            *(new_code_cell(source, execution_count=1) for source in CODE),
            new_code_cell("print(6 * 7)", outputs=[new_output("stream", text="42\n")]),
        ],
        "notes.ipynb": [new_code_cell("1 + 1")],
        "week_4.ipynb": [new_code_cell(MOVED, execution_count=1, metadata=was)],
    }
    for name, cells in notebooks.items():
        nbformat.write(new_notebook(cells=cells), folder / name)
    (folder / "my dot.svg").write_text(DOT)
    (folder / "key.txt").write_text("The answers")
    (folder / "public").mkdir(exist_ok=True)
    (folder / "public" / ".nojekyll").write_text("My own")
    return [*notebooks, "./notes.ipynb"]
