"""Every measure, in the order that the course teaches them."""

import copyreg
from collections.abc import Mapping
from typing import Any

from .alpha_ndcg import ALPHA_NDCG
from .average_precision import AVERAGE_PRECISION
from .bpref import BPREF
from .cumulative_gain import CUMULATIVE_GAIN
from .dcg import DCG
from .definition import Definition
from .eleven_point_average import ELEVEN_POINT_AVERAGE
from .expected_reciprocal_rank import EXPECTED_RECIPROCAL_RANK
from .f_measure import F_MEASURE
from .fallout import FALLOUT
from .interpolated_precision import INTERPOLATED_PRECISION
from .judged import JUDGED
from .means import GMAP, MAP, MRR
from .ndcg import NDCG
from .precision import PRECISION
from .r_precision import R_PRECISION
from .rank_biased_precision import RANK_BIASED_PRECISION
from .recall import RECALL
from .reciprocal_rank import RECIPROCAL_RANK
from .subtopic_recall import SUBTOPIC_RECALL
from .success import SUCCESS

CATALOGUE = (
    PRECISION,
    RECALL,
    FALLOUT,
    INTERPOLATED_PRECISION,
    ELEVEN_POINT_AVERAGE,
    F_MEASURE,
    R_PRECISION,
    AVERAGE_PRECISION,
    MAP,
    GMAP,
    CUMULATIVE_GAIN,
    DCG,
    NDCG,
    RECIPROCAL_RANK,
    MRR,
    SUCCESS,
    RANK_BIASED_PRECISION,
    EXPECTED_RECIPROCAL_RANK,
    JUDGED,
    BPREF,
    SUBTOPIC_RECALL,
    ALPHA_NDCG,
)

OPTIONS = {option.name: option for definition in CATALOGUE for option in definition.options}


def definition_named(name: str) -> Definition:
    return next(definition for definition in CATALOGUE if definition.name == name)


# A definition is pickled by its name, as its lambdas cannot be.
copyreg.pickle(Definition, lambda definition: (definition_named, (definition.name,)))


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """For functions that borrow the measures' options: plain values, or an error."""
    return {name: OPTIONS[name].checked(value) for name, value in options.items()}
