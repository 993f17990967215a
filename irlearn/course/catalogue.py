"""Finding a lesson's exercises and its scene by name, without loading any other lesson's."""

from importlib import import_module

from irlearn.errors import InputError, shown, suggestion
from irlearn.exercises.exercise import Exercise
from irlearn.exercises.task import Task
from irlearn.explorers.explorer import Explorer
from irlearn.explorers.goal import Goal

# Each lesson's module, with the words that the names of its exercises begin with.
LESSONS = {
    "start_here": ["start"],
    "precision": ["precision"],
    "recall": ["recall"],
    "fallout": ["fallout"],
    "confusion_matrix": ["matrix"],
    "precision_recall_curve": ["curve"],
    "f_measure": ["f"],
    "r_precision": ["rprec"],
    "average_precision": ["ap"],
    "mean_average_precision": ["map"],
    "dcg": ["dcg"],
    "ndcg": ["ndcg"],
    "reciprocal_rank": ["rr", "mrr"],
    "user_models": ["rbp", "err"],
    "incomplete_judgments": ["bpref", "kappa", "pool"],
    "significance": ["significance", "holm"],
    "rag_retrieval": ["rag"],
    "capstone": ["capstone"],
    "judges": ["judges"],
    "clicks": ["clicks"],
    "diversity": ["diversity"],
    "hybrid_search": ["hybrid"],
    "reference": ["review"],
}
EXPERIMENTS = {
    "click-logs": "clicks",
    "context-budget": "rag_retrieval",
    "hybrid-weight": "hybrid_search",
    "pool-depth": "incomplete_judgments",
    "readers": "user_models",
    "real-judge": "judges_real",
    "significance": "significance",
    "simulated-judge": "judges",
    "threshold": "confusion_matrix",
}


def exercise(name: str | Task) -> Exercise:
    """An exercise, with `check(answer)`, `hint()` and `solution()`.

    Give the name of one of the lessons' exercises, or your own, made with `irlearn.authoring`.

    >>> exercise("ap-by-hand").check(...).passed
    False
    """
    if isinstance(name, Task):
        return Exercise(name)
    first_word = name.partition("-")[0] if isinstance(name, str) else None
    lessons = [lesson for lesson, words in LESSONS.items() if first_word in words]
    tasks = {task.name: task for lesson in lessons or LESSONS for task in tasks_of(lesson)}
    if not isinstance(name, str) or name not in tasks:
        raise InputError(
            f"There is no exercise called {shown(name)}.{suggestion(name, tasks)} "
            "Each lesson gives the names of its own; for a fresh problem, use irlearn.practice."
        )
    return Exercise(tasks[name])


def experiment(name: str, *, goal: Goal | None = None) -> Explorer:
    """One of the course's ready-made explorers, by name. An unknown name lists them all."""
    if not isinstance(name, str) or name not in EXPERIMENTS:
        raise InputError(
            f"There is no experiment {shown(name)}.{suggestion(name, EXPERIMENTS)} "
            f"Choose from {', '.join(EXPERIMENTS)}."
        )
    return Explorer(import_module(f"{__package__}.{EXPERIMENTS[name]}_scene").scene(), goal)


def tasks_of(lesson: str) -> tuple[Task, ...]:
    return tuple(import_module(f"{__package__}.{lesson}").EXERCISES)
