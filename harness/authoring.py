"""`harness.authoring` has everything of the harness that a spec's code may import.

The built-in specs import nothing else, so they have an example of each name. `Array` is a NumPy array,
`Shape` a tuple of lengths, and `Term` an argument as JSON. An argument's function returns `OMIT` to pass no
value. `dtypes` also has sets of names: `GROUPS`, `ALL`, `SIGNED`, `UNSIGNED`, `COMPLEX`, `FLOATS`, `NEED_X64`
and `DIFFERENTIATED`.

`harness.oracle.bounds` also has `Site` and `Tolerance`, `harness.generate.context` has `Context`, `OMIT` and
`Spread`, and `harness.checks.record` has `FailedCall` as `Seen`.
"""

from harness.core import dtypes
from harness.core.case import Case, Term
from harness.core.chains import reads
from harness.core.dtypes import Array
from harness.core.functions import load_function
from harness.core.recipe import Pick
from harness.generate.context import OMIT, Context, Spread
from harness.generate.keys import (
    IndexRules,
    any_slice,
    counted_mask,
    index_array,
    index_shape,
    selected_shape,
    subscript,
)
from harness.generate.operands import (
    batch_beside,
    broadcast,
    broadcast_to,
    columns,
    converted,
    free,
    mixed_dtype,
    operand,
    within,
)
from harness.generate.parameters import in_range, index_dtype, length_along
from harness.generate.shapes import Shape, conform, with_rank
from harness.known.entries import FailedCall
from harness.oracle.bounds import Site, Tolerance, mean, overflowing, sum_, ulps, variance
from harness.oracle.evidence import cast, flush, widened
from harness.oracle.promotion import common_dtype, join, working_dtype
from harness.spec.arguments import ArrayArgument
from harness.spec.op import Shapes

__all__ = [
    "OMIT",
    "Array",
    "ArrayArgument",
    "Case",
    "Context",
    "FailedCall",
    "IndexRules",
    "Pick",
    "Shape",
    "Shapes",
    "Site",
    "Spread",
    "Term",
    "Tolerance",
    "any_slice",
    "batch_beside",
    "broadcast",
    "broadcast_to",
    "cast",
    "columns",
    "common_dtype",
    "conform",
    "converted",
    "counted_mask",
    "dtypes",
    "flush",
    "free",
    "in_range",
    "index_array",
    "index_dtype",
    "index_shape",
    "join",
    "length_along",
    "load_function",
    "mean",
    "mixed_dtype",
    "operand",
    "overflowing",
    "reads",
    "selected_shape",
    "subscript",
    "sum_",
    "ulps",
    "variance",
    "widened",
    "with_rank",
    "within",
    "working_dtype",
]
