"""The value classes. One NaN makes a whole sum pass, so they are kept apart."""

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
MEANINGS = {
    "ordinary": "Random, of modest size",
    "exact": "Small integers whose sum is exact in any order, so that one lost term shows",
    "nan": "Ordinary, with NaNs first, last or at the edge of a block",
    "extremes": "The same with the dtype's limits",
    "magnitudes": "Every magnitude, mixed",
    "scaled": "One magnitude, anywhere in the range",
    "limits": "Only the dtype's limits",
    "specials": "Only zeros, infinities, NaN and a few plain numbers",
    "inf": "As `nan`, with infinities",
    "ties": "Duplicates",
    "near": "Nearly equal",
    "ramp": "Rising or falling",
    "subnormal": "Below the normal numbers",
    "cancelling": "Nearly equal magnitudes of either sign",
    "cuts": "Complex numbers on and beside the axes, where branch cuts lie",
    "halves": "Multiples of 1/2 or 1/8, with their neighbours",
    "turns": "Multiples of pi/2, with their neighbours",
    "fractions": "Dense in [-1, 1]",
    "near_one": "At every distance from 1, -1 and 0",
    "thresholds": "Around where `exp` or a square overflows or underflows",
    "powers": "Powers of two, with their neighbours",
    "midpoints": "Ties between float8 numbers, the edge where a cast to one overflows, and their neighbours",
    "factors": "For products that stay in range",
    "units": "For products that stay in range and are exact",
    "conditioned": "Ill-conditioned matrices",
    "triangular": "Permuted triangular matrices",
    "singular": "Exactly rank-deficient matrices",
    "counts": "Integers from 0 to at most 70, for shifts and exponents",
    "positive": "From 0.25 to 2, for chains",
    "zeros": "Ordinary, with a few zeros. Every derivative by differences gets it",
    "rescaled": "Ordinary, times a power of two far from 1",
    "offset": "Close together and far from 0, so that the mean dwarfs the spread",
    "patterns": "The bit patterns of a float of up to 32 bits, in strides. An `elementwise` op gets it",
}
VALUE_CLASSES = tuple(MEANINGS)

ValueClasses = Annotated[tuple[str, ...], SetOf("value class", VALUE_CLASSES, {"general": GENERAL_VALUES})]
