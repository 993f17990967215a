from . import toy as toy
from ._errors import InputError as InputError
from ._errors import InputWarning as InputWarning
