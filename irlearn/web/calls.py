"""The Python end of page/python.js: any function of the package, with JSON in and out."""

import json
from importlib import import_module

from irlearn.errors import InputError


def call(request: str) -> str:
    """Answer ["module:function", {arguments}] with {"value": ...} or {"error": "why"}.

    >>> call('["textwrap:dedent", {"text": " a"}]')
    '{"value": "a"}'
    """
    name, arguments = json.loads(request)
    module, _, function = name.partition(":")
    try:
        value = getattr(import_module(module), function)(**arguments)
        return json.dumps({"value": value}, allow_nan=False)
    except InputError as error:
        return json.dumps({"error": str(error)})
    except BaseException as error:  # a reader's code may raise anything
        return json.dumps({"error": f"{type(error).__name__}: {error}"})
