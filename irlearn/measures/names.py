"""From a name such as "nDCG(gain='exponential')@10", or a function, to a measure."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from irlearn.errors import InputError, shown, suggestion

from .catalogue import CATALOGUE
from .cumulative_gain import gain_of
from .definition import Definition
from .measure import Measure

MeasureLike: TypeAlias = str | Callable[..., float]

MAX_NAME_LENGTH = 300
_OURS = re.compile(r"(?P<name>[^()@]+?)\s*(?:\((?P<options>.*)\))?\s*(?:@\s*(?P<at>[^()@]*))?")
_TREC_EVAL = re.compile(r"(?i)(?P<name>\D+?)(?P<cut>_cut)?(?P<ending>[_.]\d[\d.]*|\.\.\d+)")
_TREC_EVAL_LIST = re.compile(r"(?P<name>[^\d.,@(]+)[_.](?P<values>[\d.]+(?:, *[\d.]+)+)")
_GRADES = range(1, 6)  # for a table of gains that a message offers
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
        return _with(definition, written | options)
    for definition in CATALOGUE:
        if measure is definition.function:
            return _with(definition, options)
    raise InputError(
        f"{shown(measure)} is not one of irlearn's measures. Pass a name such as 'nDCG@10', "
        "or a function such as irlearn.ndcg."
    )


def _with(definition: Definition, options: Mapping[str, Any]) -> Measure:
    return Measure(definition, definition.defaults).with_options(**options)


def expand(name: str) -> list[str]:
    """The names that one name stands for. Only trec_eval's lists stand for more than one.

    >>> expand("P.5,10"), expand("AP")
    (['P_5', 'P_10'], ['AP'])
    """
    several = len(name) <= MAX_NAME_LENGTH and _TREC_EVAL_LIST.fullmatch(name.strip())
    if not several:
        return [name]
    values = (value.strip() for value in several["values"].split(","))
    return [f"{several['name']}_{'0' if each[0] == '.' else ''}{each}" for each in values]


def read_name(text: str) -> tuple[Definition, dict[str, Any]]:
    """The measure that a name stands for, and the options that it sets."""
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"A measure's name may have at most {MAX_NAME_LENGTH} characters.")
    level = _RANX_LEVEL.search(text.strip())
    bare = _RANX_LEVEL.sub("", text.strip())
    _refuse_other_meanings(bare)
    parts = _OURS.fullmatch(bare)
    if not parts:
        raise InputError(f"Cannot read {shown(text)}. Write a measure as Name(option=value)@k.")
    name, at = parts["name"], parts["at"]
    numbered = None if is_measure_name(name) else _TREC_EVAL.fullmatch(name)
    name = numbered["name"] if numbered else name
    if not is_measure_name(name):
        raise InputError(
            f"There is no measure called {shown(name)}.{suggestion(name, _SPELLINGS)} "
            f"The measures are {', '.join(definition.name for definition in CATALOGUE)}."
        )
    definition, fixed = _BY_KEY[spelling_key(name)]
    given = _read_options(parts["options"] or "", text)
    if numbered and definition.name in ("F", "RBP") and not (fixed or numbered["cut"]):
        given.append(("p", _patience_in(definition.name, numbered["ending"])))
    elif numbered:
        given.append((definition.after_at, _read_at(numbered["ending"][1:], text)))
    if at is not None:
        given.append((definition.after_at, _read_at(at, text)))
    if level and "gain" not in definition.defaults:
        given.append(("rel", int(level[1])))
    elif level and int(level[1]) > 1:
        raise _no_level(text, _with(definition, {**fixed, **dict(given)}), int(level[1]))
    options = dict(given)
    if len(options) < len(given):
        raise InputError(f"{shown(text)} sets one option twice. Keep one of the two.")
    if clashes := sorted(options.keys() & fixed.keys()):
        raise InputError(
            f"{name} takes no {clashes[0]}. Use {definition.name}, which does. "
            f"{definition.convention}"
        )
    return definition, {**fixed, **options}


def _refuse_other_meanings(text: str) -> None:
    """Names of trec_eval and ranx that would not give here the one number that they give there."""
    if len(several := expand(text)) > 1:
        ours = " or ".join(f'"{resolve(name)}"' for name in several)
        problem = f"stands for {len(several)} measures, and one is wanted here. Write {ours}"
    elif found := re.fullmatch(r"(?i)(ndcg|map)_cut", text):
        ours = f'"{resolve(found[1])}@10"'
        problem = f"stands for many cutoffs in trec_eval. Name the one you want, as in {ours}"
    elif found := re.fullmatch(r"rbp@(\d+)", text):
        problem = (
            f'may be ranx\'s p or a cutoff. Write "RBP(p=0.{found[1]})" for p, or '
            f'"RBP@{found[1]}" for the top {found[1]}'
        )
    elif found := re.fullmatch(r"(?i)rbp(_resid)?[_.]p=(\d*\.?\d+)|rbp(_resid)", text):
        residual = ", residual=True" if found[1] or found[3] else ""
        problem = (
            "is trec_eval's, whose RBP weighs results by grade. irlearn's is binary: write "
            f'"RBP(p={found[2] or 0.9}{residual})"'
        )
    elif found := re.fullmatch(r"(?i)set_?F[_.](\d*\.?\d+)", text):
        ours = f'"F(beta={float(found[1]) ** 0.5:.12g})"'
        problem = f"gives the square of β, as trec_eval does. Write {ours}"
    elif found := re.fullmatch(r"(?i)(n?dcg)[_.](\d+=\d*\.?\d+(?:,\d+=\d*\.?\d+)*)", text):
        pairs = (pair.split("=") for pair in found[2].split(","))
        gains = {grade: grade for grade in _GRADES} | {int(a): float(b) for a, b in pairs}
        ours = f'"{resolve(found[1], gain=gains)}"'
        problem = f"sets gains as trec_eval does. Write {ours}, with a gain for each of your grades"
    else:
        return
    raise InputError(f"{shown(text)} {problem}.")


def _no_level(text: str, measure: Measure, level: int) -> InputError:
    gain = measure.options["gain"]
    gains = {grade: gain_of(grade, gain) if grade >= level else 0 for grade in _GRADES}
    return InputError(
        f"In ranx, {shown(text)} gives no gain to a grade below {level}. Write "
        f'"{measure.with_options(gain=gains)}", with a gain for each of your grades.'
    )


def _patience_in(name: str, ending: str) -> float:
    """ranx writes p = 0.85 as "rbp.85". Any other number after RBP or F could mean two things."""
    if name == "RBP" and (digits := re.fullmatch(r"(?:[._]0)?\.(\d+)", ending)):
        return float(f"0.{digits[1]}")
    letter, example = ("p", "p=0.85") if name == "RBP" else ("β", f"beta={ending[1:]}")
    raise InputError(
        f"In {name}{ending}, the number may be {letter} or a cutoff. Write {name}({example}) for "
        f"{letter}, or {name}@10 for the top 10."
    )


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
