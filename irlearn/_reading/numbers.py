"""Columns of numbers, as programs and spreadsheets write them."""

import polars as pl

from irlearn._errors import shown

from .rows import Rows

NUMBER_ROLES = ("grade", "score", "rank", "rank_or_score")
_TRUTH = {"true": "1", "false": "0"}


def numbers(rows: Rows, role: str) -> pl.Series:
    """A column as floats, or an error that points to the first value that is no number."""
    column = rows.table[role]
    if column.has_nulls() and (row := rows.first(column.is_null())):
        problem = f"document {shown(row['document'])} has no {_noun(role)}."
        raise rows.error(row, f"{problem} Fill it in, or remove the row.")
    values = _from_text(rows, role) if column.dtype == pl.String else column.cast(pl.Float64)
    # An infinite score still has a place in the order.
    bad = values.is_nan() if "score" in role else ~values.is_finite()
    if bad.any() and (row := rows.first(bad)):
        raise _not_a_number(rows, row, role)
    return values


def _from_text(rows: Rows, role: str) -> pl.Series:
    text = rows.table[role].str.strip_chars().str.replace("−", "-", literal=True)
    if role == "grade":
        text = text.str.to_lowercase().replace(_TRUTH)
    plain = text.cast(pl.Float64, strict=False)
    if not plain.has_nulls():
        return plain
    # 1,234 is a thousand times larger in London than in Paris. The whole column must settle it.
    english, french = _parsed(text, point=".", group=","), _parsed(text, point=",", group=".")
    best = min(english, french, key=pl.Series.null_count)
    if row := rows.first(best.is_null()):
        raise _not_a_number(rows, row, role)
    if english.null_count() == french.null_count() and (row := rows.first(english != french)):
        raise rows.error(
            row,
            f"the comma in the {_noun(role)} {shown(row[role])} could mark decimals or thousands. "
            "Write numbers with a decimal point and no thousands separator.",
        )
    return best


def _parsed(text: pl.Series, *, point: str, group: str) -> pl.Series:
    marks = f"[{group}'’ \u00a0\u202f]"
    grouped = text.str.contains(rf"^[-+]?[1-9]\d{{0,2}}({marks}\d{{3}})+([{point}]\d*)?$")
    ungrouped = text.str.replace_all(marks, "").zip_with(grouped, text)
    foreign = ungrouped.str.contains(group, literal=True)
    values = ungrouped.str.replace(point, ".", literal=True).cast(pl.Float64, strict=False)
    return values.set(foreign, None)


def _not_a_number(rows: Rows, row: dict[str, object], role: str) -> Exception:
    value, remedy = row[role], "Correct it, or remove the row."
    fault = "cannot be read as a number" if isinstance(value, str) else "cannot be scored"
    if isinstance(value, str) and role == "grade":
        remedy += " Words can be given numbers: irlearn.read_qrels(…, grades={'yes': 1, 'no': 0})."
    if isinstance(value, str) and rows.unit:
        remedy += " If the columns are in another order, name them with columns=."
    return rows.error(
        row,
        f"the {_noun(role)} of {shown(row['document'])} is {shown(value)}, which {fault}. {remedy}",
    )


def _noun(role: str) -> str:
    return role.replace("_", " ")
