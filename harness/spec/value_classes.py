"""The names of the value classes. harness.generate.values says what each holds."""

from typing import Annotated

from harness.spec.fields import SetOf

# A large signature gets only the first few, and a few others in turn.
GENERAL_VALUES = (
    "ordinary",
    "exact",
    "nan",
    "extremes",
    "magnitudes",
    "scaled",
    "limits",
    "specials",
    "inf",
    "ties",
    "near",
    "ramp",
    "subnormal",
    "cancelling",
    "cuts",
)
# Where functions of one float jump, vanish, have a pole or leave the dtype's range.
LANDMARK_VALUES = ("halves", "turns", "fractions", "near_one", "thresholds", "powers", "midpoints")
VALUE_CLASSES = (
    *GENERAL_VALUES,
    *LANDMARK_VALUES,
    "factors",
    "units",
    "conditioned",
    "triangular",
    "singular",
    "counts",
    "positive",
    "zeros",
    "rescaled",
    "offset",
    "patterns",
)

ValueClasses = Annotated[tuple[str, ...], SetOf("value class", VALUE_CLASSES, {"general": GENERAL_VALUES})]
