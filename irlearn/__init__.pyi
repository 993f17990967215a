from . import toy as toy
from ._errors import InputError as InputError
from ._errors import InputWarning as InputWarning
from ._judged.from_grades import from_grades as from_grades
from ._measures.average_precision import average_precision as average_precision
from ._measures.bpref import bpref as bpref
from ._measures.cumulative_gain import cumulative_gain as cumulative_gain
from ._measures.dcg import dcg as dcg
from ._measures.eleven_point_average import eleven_point_average as eleven_point_average
from ._measures.expected_reciprocal_rank import expected_reciprocal_rank as expected_reciprocal_rank
from ._measures.f_measure import f_measure as f_measure
from ._measures.fallout import fallout as fallout
from ._measures.geometric_mean_average_precision import (
    geometric_mean_average_precision as geometric_mean_average_precision,
)
from ._measures.interpolated_precision import interpolated_precision as interpolated_precision
from ._measures.judged import judged as judged
from ._measures.mean_average_precision import mean_average_precision as mean_average_precision
from ._measures.mean_reciprocal_rank import mean_reciprocal_rank as mean_reciprocal_rank
from ._measures.ndcg import ndcg as ndcg
from ._measures.precision import precision as precision
from ._measures.precision_recall_curve import precision_recall_curve as precision_recall_curve
from ._measures.r_precision import r_precision as r_precision
from ._measures.rank_biased_precision import rank_biased_precision as rank_biased_precision
from ._measures.recall import recall as recall
from ._measures.reciprocal_rank import reciprocal_rank as reciprocal_rank
from ._measures.success import success as success
