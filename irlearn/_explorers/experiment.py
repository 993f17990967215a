"""`experiment`: the explorers that are about something other than one measure of a list."""

import importlib
import pkgutil

from irlearn._errors import InputError, shown, suggestion

from . import experiments
from .explorer import Explorer
from .goal import Goal


def experiment(name: str, *, goal: Goal | None = None) -> Explorer:
    """One of the course's ready-made explorers, by name. An unknown name lists them all."""
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(experiments.__path__)]
    if name not in names:
        raise InputError(
            f"There is no experiment {shown(name)}.{suggestion(name, names)} "
            f"Choose from {', '.join(names)}."
        )
    module = importlib.import_module(f"{experiments.__name__}.{name.replace('-', '_')}")
    return Explorer(module.scene(), goal)
