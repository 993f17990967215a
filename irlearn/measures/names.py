"""From a name such as "nDCG(gain='exponential')@10", or a function, to a measure."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown, suggestion

from .catalogue import CATALOGUE
from .definition import Definition
from .measure import Measure

MeasureLike: TypeAlias = str | Callable[..., float]

MAX_NAME_LENGTH = 300
_OURS = re.compile(r"(?P<name>[^()@]+?)\s*(?:\((?P<options>.*)\))?\s*(?:@\s*(?P<at>[^()@]*))?")
_TREC_EVAL = re.compile(
    r"(?P<name>\D+?)(?P<cut>_cut)?(?P<sign>[_.])(?P<at>\d[\d.]*)", re.IGNORECASE
)
_RANX_LEVEL = re.compile(r"-l(\d+)$")
_IR_MEASURES_GAINS = {"log2": "linear", "exp-log2": "exponential"}


def spelling_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


_SPELLINGS: dict[str, tuple[Definition, Mapping[str, Any]]] = {
    spelling: (definition, fixed)
    for definition in CATALOGUE
    for spelling, fixed in {
        definition.name: {},
        definition.function.__name__: {},
        **definition.aliases,
    }.items()
}
_BY_KEY = {spelling_key(spelling): entry for spelling, entry in _SPELLINGS.items()}


def is_measure_name(name: str) -> bool:
    return spelling_key(name) in _BY_KEY


def resolve(measure: MeasureLike, **options: Any) -> Measure:
    """The measure that a name or a library function stands for, ready to score with."""
    resolved = resolve_loosely(measure, **options)
    for option in resolved.missing_options():
        name = resolved.definition.name
        form = f"{name}@…" if option == resolved.definition.after_at else f"{name}({option}=…)"
        raise InputError(f"{name} needs a value for {option}. Write it as '{form}'.")
    return resolved


def of_one_query(measure: Measure) -> Measure:
    """The measure that a mean is taken of: for MAP, that is AP. Any other is unchanged."""
    if not measure.definition.is_mean:
        return measure
    single = next(each for each in CATALOGUE if each.arithmetic is measure.definition.arithmetic)
    return replace(measure, definition=single)


def resolve_loosely(measure: MeasureLike, **options: Any) -> Measure:
    """As `resolve`, for callers that can do without a required option, or supply it later."""
    if isinstance(measure, Measure):
        return measure.with_options(**options)
    if isinstance(measure, str):
        definition, written = read_name(measure)
        return Measure(definition, definition.defaults).with_options(**written | options)
    for definition in CATALOGUE:
        if measure is definition.function:
            return Measure(definition, definition.defaults).with_options(**options)
    raise InputError(
        f"{shown(measure)} is not one of irlearn's measures. Pass a name such as 'nDCG@10', "
        "or a function such as irlearn.ndcg."
    )


def read_name(text: str) -> tuple[Definition, dict[str, Any]]:
    """The measure that a name stands for, and the options that it sets."""
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"A measure's name may have at most {MAX_NAME_LENGTH} characters.")
    level = _RANX_LEVEL.search(text.strip())
    parts = _OURS.fullmatch(_RANX_LEVEL.sub("", text.strip()))
    if not parts:
        raise InputError(f"Cannot read {shown(text)}. Write a measure as Name(option=value)@k.")
    name, at = parts["name"], parts["at"]
    numbered = None if is_measure_name(name) else _TREC_EVAL.fullmatch(name)
    name = numbered["name"] if numbered else name
    if spelling_key(name) not in _BY_KEY:
        raise InputError(
            f"There is no measure called {shown(name)}.{suggestion(name, _SPELLINGS)} "
            f"The measures are {', '.join(definition.name for definition in CATALOGUE)}."
        )
    definition, fixed = _BY_KEY[spelling_key(name)]
    given = _read_options(parts["options"] or "", text)
    if numbered and definition.ending and not (fixed or numbered["cut"]):
        given += definition.ending(numbered["sign"] + numbered["at"]).items()
    elif numbered:
        given.append((definition.after_at, _read_at(numbered["at"], text)))
    if at is not None:
        given.append((definition.after_at, _read_at(at, text)))
    if level:
        given.append(("rel", int(level[1])))
    options = dict(given)
    if len(options) < len(given):
        raise InputError(f"{shown(text)} sets one option twice. Keep one of the two.")
    if clashes := sorted(options.keys() & fixed.keys()):
        raise InputError(
            f"{name} takes no {clashes[0]}. Use {definition.name}, which does. "
            f"{definition.convention}"
        )
    return definition, {**fixed, **options}


def _read_at(at: str, text: str) -> float:
    try:
        return float(at)
    except ValueError:
        raise InputError(f"In {shown(text)}, '@' must be followed by a number.") from None


def _read_options(written: str, text: str) -> list[tuple[str, Any]]:
    """Options are parsed as Python literals. Nothing in a name is ever run."""
    try:
        match ast.parse(f"measure({written})", mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=keywords):
                given = [(str(word.arg).lower(), _literal(word.value)) for word in keywords]
            case _:
                raise ValueError(written)
    except (SyntaxError, ValueError, TypeError):
        raise InputError(
            f"Cannot read the options in {shown(text)}. Write each as option=value, "
            'as in "AP(rel=2)" or "nDCG(gain=\'exponential\')".'
        ) from None
    return [_from_ir_measures(option, value) for option, value in given]


def _literal(node: ast.expr) -> Any:
    """A literal's value. Words are free of case, and may go without quotes."""
    value = node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
    if isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower(), value.lower())
    return value


def _from_ir_measures(option: str, value: Any) -> tuple[str, Any]:
    if option == "dcg":
        if str(value) not in _IR_MEASURES_GAINS:
            raise InputError(f"dcg={shown(value)} is not allowed: choose 'log2' or 'exp-log2'.")
        return "gain", _IR_MEASURES_GAINS[value]
    return {"gains": "gain", "cutoff": "k"}.get(option, option), value
