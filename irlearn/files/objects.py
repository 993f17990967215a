"""Dicts, DataFrames and records, whether from Python or from a JSON file."""

from collections.abc import Iterable, KeysView, Mapping, Sequence
from collections.abc import Set as AbstractSet
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from irlearn.errors import InputError, shown
from irlearn.measures.inputs import plain, read_judgments, read_ranking

from .columns import Chooser, named, names_a_number
from .ids import EXACT, check_ids, text_id
from .layout import SAMPLE_LINES
from .rows import NUMBER_ROLES, Rows


def read_object(source: Any, chooser: Chooser, *, any_order: bool = False) -> Rows:
    if hasattr(source, "to_frame") and getattr(getattr(source, "index", 0), "nlevels", 1) > 1:
        source = source.to_frame()  # a pandas Series, indexed by query and document
    if hasattr(source, "columns") and hasattr(source, "dtypes"):
        return _from_frame(source, chooser)
    if isinstance(source, Mapping) or hasattr(source, "iloc"):
        if _is_dict_of_columns(source, chooser):
            return _from_dict_of_columns(source, chooser)
        if chooser.given:
            raise InputError(
                f"columns= does not match the keys of {chooser.name}, {shown(list(source))}. "
                "Leave it out if they are queries."
            )
        return _from_nested(source, chooser, any_order)
    method = "qrels_iter" if chooser.kind == "qrels" else "scoreddocs_iter"
    if hasattr(source, method):  # a data set of ir_datasets
        source = getattr(source, method)()
    single = isinstance(source, bytes) or hasattr(source, "read") or getattr(source, "ndim", 1) == 0
    if single or not isinstance(source, Iterable):
        raise InputError(
            f"Found {shown(source)} in place of the {chooser.kind}. Pass a file's path, a dict "
            "with an entry for each query, a DataFrame, or records."
        )
    return _from_records(source, chooser)


def _is_dict_of_columns(source: Any, chooser: Chooser) -> bool:
    keys = list(map(str, source.keys()))
    if not chooser.is_header(keys):
        return False
    if chooser.given or not all(isinstance(entry, Mapping) for _, entry in source.items()):
        return True
    with suppress(InputError):  # two queries may happen to be called "topic" and "document"
        return len(chooser.from_header(keys)) > 2
    return False


def _from_nested(source: Any, chooser: Chooser, any_order: bool) -> Rows:
    queries: dict[str, int] = {}
    documents: list[Any] = []
    values: list[Any] = []
    for key, entry in source.items():
        query = text_id(key, chooser.name)
        if query in queries:
            raise InputError(f"Query {query} is in {chooser.name} twice. Keep one entry for it.")
        try:
            if entry is None or not isinstance(entry, Iterable) or isinstance(entry, str):
                raise InputError(
                    f"found {shown(entry)} where a dict or a list of documents belongs. The form "
                    "is {query: {document: number}} or {query: [document, …]}, even for one query."
                )
            ids, numbers = _one_query(entry, chooser, any_order)
        except InputError as error:
            raise InputError(f"In {chooser.name}, query {shown(query)}: {error}") from None
        queries[query] = len(ids)
        documents += ids
        values += numbers
    only_ids = not any(isinstance(entry, Mapping) for _, entry in source.items())
    role = "grade" if chooser.kind == "qrels" else "score"
    columns = {
        "query": [query for query, count in queries.items() for _ in range(count)],
        "document": documents,
        role: values,
    }
    return Rows(chooser.name, None, range(len(documents)), columns, only_ids=only_ids)


def _one_query(entry: Any, chooser: Chooser, any_order: bool) -> tuple[list[Any], list[Any]]:
    given = plain(entry, "judgments" if chooser.kind == "qrels" else "ranking")
    if isinstance(given, Mapping):
        return list(given), list(given.values())
    if not isinstance(given, AbstractSet | KeysView):
        given = list(given)
        if given and all(isinstance(hit, Mapping) for hit in given):
            raise InputError(
                f"found a list of dicts such as {shown(given[0])}. Pass {{document: number}}, or "
                "one flat list of records that each name their query."
            )
    if chooser.kind == "qrels":
        ids = list(read_judgments(given))
        return ids, [1] * len(ids)
    ids = read_ranking(given, any_order=any_order)
    return ids, list(range(len(ids), 0, -1))


def _from_frame(frame: Any, chooser: Chooser) -> Rows:
    if hasattr(frame, "iloc"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        columns = [frame.iloc[:, at] for at in range(frame.shape[1])]
    else:
        columns = [frame[name] for name in frame.columns]
    has_names = any(isinstance(name, str) for name in frame.columns)
    return _from_columns(
        list(map(str, frame.columns)) if has_names else None, columns, chooser, "row"
    )


def _from_dict_of_columns(source: Any, chooser: Chooser) -> Rows:
    """As DataFrame.to_dict() and to_json() give: each column a list, or keyed by row."""
    columns = [column for _, column in source.items()]
    if all(isinstance(column, Mapping) for column in columns):
        labels = dict.fromkeys(label for column in columns for label in column)
        columns = [[column.get(label) for label in labels] for column in columns]
    elif not all(hasattr(column, "__len__") and not isinstance(column, str) for column in columns):
        return _from_records([source], chooser)
    if not all(hasattr(column, "__len__") and len(column) == len(columns[0]) for column in columns):
        raise InputError(
            f"In {chooser.name}, the columns {shown(list(source))} differ in length. Give each "
            "one value for every judgment or result."
        )
    return _from_columns(list(map(str, source.keys())), columns, chooser, "row")


def _from_records(source: Iterable[Any], chooser: Chooser) -> Rows:
    records = source.tolist() if hasattr(source, "tolist") else list(source)
    if not records:
        return Rows(chooser.name, "record")
    first = records[0]
    if isinstance(first, tuple | list):
        for number, record in enumerate(records, 1):
            if not isinstance(record, tuple | list) or len(record) != len(first):
                raise _not_a_record(record, number, chooser)
        header = getattr(first, "_fields", None)
        if len(set(map(type, records))) == 1 or header is None:
            columns = [[record[at] for record in records] for at in range(len(first))]
            return _from_columns(header, columns, chooser, "record")
    dicts = [_as_dict(record, number, chooser) for number, record in enumerate(records, 1)]
    lines, dicts = _flattened(dicts, chooser)
    names = list(dict.fromkeys(name for record in dicts for name in record))
    sample = [[record.get(name) for name in names] for record in dicts[:SAMPLE_LINES]]
    positions = chooser.from_header(list(map(str, names)), sample)
    wanted = {role: [record.get(names[at]) for record in dicts] for role, at in positions.items()}
    return replace(_as_rows(wanted, chooser, "record"), lines=lines)


def _flattened(
    records: list[Mapping[Any, Any]], chooser: Chooser
) -> tuple[Sequence[int], list[Mapping[Any, Any]]]:
    """Where a query's record lists a record for each document, those, and the numbers of theirs."""
    inner: dict[Any, list[Mapping[Any, Any]]] = {}
    for record in records[:SAMPLE_LINES]:
        for name, cell in record.items():
            if isinstance(cell, list) and cell and all(isinstance(one, Mapping) for one in cell):
                inner.setdefault(name, []).extend(cell)
    outer = [str(name) for name in records[0] if name not in inner]
    if not inner or chooser.is_header(outer):
        return range(1, len(records) + 1), records
    keys = {name: list({str(key): 0 for one in inner[name] for key in one}) for name in inner}
    field = max(inner, key=lambda name: chooser.fit_of(str(name), keys[name]))
    renamed = {} if named("document", keys[field]) else {"id": "doc_id", "_id": "doc_id"}
    if chooser.given:
        renamed = {}
    # Texts and titles aside, a record with just an id needs no number: the list says it all.
    ids = [keys[field][at] for at in named("document", [renamed.get(k, k) for k in keys[field]])]
    only_ids = (len(ids), chooser.given) == (1, None) and all(
        key in ids or (isinstance(cell, str) and not names_a_number([str(key)]))
        for one in inner[field]
        for key, cell in one.items()
    )
    shared = [name for name in outer if chooser.given or not names_a_number([name])]
    lines: list[int] = []
    flat: list[Mapping[Any, Any]] = []
    for number, record in enumerate(records, 1):
        hits, common = record.get(field) or [], {name: record.get(name) for name in shared}
        if not isinstance(hits, list) or not all(isinstance(hit, Mapping) for hit in hits):
            raise _not_a_record(record, number, chooser)
        if only_ids:
            flat.append(common | {"doc_ids": [hit.get(ids[0]) for hit in hits]})
        else:
            flat += [common | {renamed.get(k, k): cell for k, cell in hit.items()} for hit in hits]
        lines += [number] * (len(flat) - len(lines))
    return lines, flat


def _as_dict(record: Any, number: int, chooser: Chooser) -> Mapping[Any, Any]:
    if isinstance(record, Mapping):
        return record
    names = getattr(record, "_fields", None) or getattr(record, "__dataclass_fields__", None)
    if names := names or getattr(record, "__dict__", None):
        return {name: getattr(record, name) for name in names}
    raise _not_a_record(record, number, chooser)


def _not_a_record(record: Any, number: int, chooser: Chooser) -> InputError:
    return InputError(
        f"In {chooser.name}, record {number}: {shown(record)} is not a record with the same fields "
        "as the rest, such as (query, document, number). For lists of ids, pass {query: ids}."
    )


def _from_columns(
    header: Sequence[str] | None, columns: list[Any], chooser: Chooser, unit: str
) -> Rows:
    if not columns or not len(columns[0]):
        return Rows(chooser.name, unit)
    sample = list(zip(*(map(str, islice(each, SAMPLE_LINES)) for each in columns), strict=True))
    if header is None:
        positions = chooser.without_header(sample, f"{unit} 1")
    else:
        positions = chooser.from_header(header, sample)
    return _as_rows({role: columns[at] for role, at in positions.items()}, chooser, unit)


def _as_rows(columns: dict[str, Any], chooser: Chooser, unit: str) -> Rows:
    rows = Rows(chooser.name, unit, range(1, len(columns["query"]) + 1))
    for role, column in columns.items():
        exact = EXACT.get(str(getattr(column, "dtype", "")).lower())
        if hasattr(column, "isna"):
            column = column.astype(object).where(column.notna(), None)
        values = list(column.to_list() if hasattr(column, "to_list") else column)
        is_name = role.startswith(("tag", "system"))
        if is_name:
            values = ["" if tag is None else str(tag) for tag in values]
        rows.columns[role] = values
        if exact and role not in NUMBER_ROLES and not is_name:
            check_ids(rows, role, exact)  # only here is it known how many digits a float kept
    return rows
