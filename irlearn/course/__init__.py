"""The lessons' exercises and explorers, with one module for each notebook.

`notebooks/08_average_precision.ipynb` has `average_precision.py`. A module holds `OPENER` and
`EXERCISES`, and may hold `EXPERIMENTS`, a dict from a name to its `Scene` class. It uses only the
public names of `irlearn`, `irlearn.toy` and `irlearn.authoring`, as an instructor's lesson would.
"""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

from irlearn.errors import InputError, shown, suggestion
from irlearn.exercises.exercise import Exercise
from irlearn.exercises.task import Task
from irlearn.explorers.explorer import Explorer
from irlearn.explorers.goal import Goal
from irlearn.explorers.scene import Scene

_FOLDER = Path(__file__).parent
LESSONS = sorted(path.stem for path in _FOLDER.glob("[a-z]*.py"))


def exercise(name: str | Task) -> Exercise:
    """An exercise, with `check(answer)`, `hint()` and `solution()`.

    Give the name of one of the lessons' exercises, or your own, made with `irlearn.authoring`.

    >>> exercise("ap-by-hand").check(...).passed
    False
    """
    if isinstance(name, Task):
        return Exercise(name)
    known = []
    for lesson in _modules(first_with=f'name="{name}"' if isinstance(name, str) else ""):
        for task in getattr(lesson, "EXERCISES", ()):
            if isinstance(name, str) and task.name == name:
                return Exercise(task)
            known.append(task.name)
    raise InputError(
        f"There is no exercise called {shown(name)}.{suggestion(name, known)} "
        "Each lesson gives the names of its own; for a fresh problem, use irlearn.practice."
    )


def opener(lesson: str) -> Explorer:
    """The picture with one slider that opens a lesson, by the words of the lesson's file name.

    >>> opener("precision").state.settings
    {'k': 3}
    """
    module = import_module(f"{__name__}.{lesson}") if lesson in LESSONS else None
    if not hasattr(module, "OPENER"):
        known = [name for name in LESSONS if hasattr(import_module(f"{__name__}.{name}"), "OPENER")]
        raise InputError(
            f"There is no opener {shown(lesson)}.{suggestion(lesson, known)} "
            f"Choose from {', '.join(known)}."
        )
    return Explorer(vars(module)["OPENER"])


def experiment(name: str | Scene, *, goal: Goal | None = None) -> Explorer:
    """One of the course's explorers by name, or your own `Scene`. An unknown name lists them."""
    if isinstance(name, Scene):
        return Explorer(name, goal)
    if isinstance(name, str):
        for lesson in _modules(first_with=f'"{name}": '):
            if scene := getattr(lesson, "EXPERIMENTS", {}).get(name):
                return Explorer(scene(), goal)
    known = sorted(experiments())
    raise InputError(
        f"There is no experiment {shown(name)}.{suggestion(name, known)} "
        f"Choose from {', '.join(known)}."
    )


def tasks_of(lesson: str) -> tuple[Task, ...]:
    """The exercises of one of `LESSONS`."""
    return tuple(getattr(import_module(f"{__name__}.{lesson}"), "EXERCISES", ()))


def experiments() -> dict[str, Callable[[], Scene]]:
    """What makes each experiment's scene, by name."""
    found = (getattr(lesson, "EXPERIMENTS", {}) for lesson in _modules())
    return {name: scene for scenes in found for name, scene in scenes.items()}


def _modules(first_with: str = "") -> Iterator[ModuleType]:
    """Load the lessons one by one, beginning with those whose source has this text.

    Reading every file is much quicker than importing it, so a notebook waits only for its own.
    """

    def lacks_text(lesson: str) -> bool:
        return first_with not in (_FOLDER / f"{lesson}.py").read_text(encoding="utf-8")

    return (import_module(f"{__name__}.{lesson}") for lesson in sorted(LESSONS, key=lacks_text))
