"""The course works without its heavy libraries, as it must in a browser.

The explorers are proved where they run, in tests/site.
"""

import json
import subprocess
import sys
from pathlib import Path

import irlearn as ir
from irlearn import course

HEAVY = ["numpy", "scipy", "pandas", "polars", "matplotlib", "bm25s"]


def run_light(script):
    """What a script leaves in `found`, where no heavy library can be imported."""
    before = f"import sys\nsys.modules.update(dict.fromkeys({HEAVY}))\nimport irlearn as ir\n"
    after = "\nimport json\nprint(json.dumps(found))"
    command = [sys.executable, "-c", before + script + after]
    ran = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def test_small_files_are_read_and_evaluated(tmp_path):
    (tmp_path / "qrels.txt").write_text("q 0 a 1\nq 0 z 1\n")
    (tmp_path / "run.csv").write_text("query,doc,score\nq,b,2\nq,a,1\n")
    files = [str(tmp_path / name) for name in ("qrels.txt", "run.csv")]
    script = f"result = ir.evaluate(*{files}, ['AP'])\nrepr(result)\nfound = result.mean['AP']"
    assert run_light(script) == (1 / 2) / 2


def test_the_toy_engine_ranks_as_it_does_with_them():
    assert run_light("found = ir.toy.run()") == ir.toy.run()


def test_every_exercise_is_checked():
    script = """
from irlearn.course import LESSONS, tasks_of
found = {}
for task in [task for lesson in LESSONS for task in tasks_of(lesson)]:
    exercise, (wrong, _) = ir.exercise(task.name), task.wrong_answers()[0]
    repr(exercise.solution())
    found[task.name] = [exercise.check(task.right_answer()).passed, exercise.check(wrong).passed]
"""
    names = [task.name for lesson in course.LESSONS for task in course.tasks_of(lesson)]
    assert run_light(script) == {name: [True, False] for name in names}
