"""The reasons for a verdict that the harness itself acts on. Any other reason is only for people to read."""

from enum import StrEnum


class Reason(StrEnum):
    """Runs store the values, so rewording one needs a migration."""

    NO_SUCH_FUNCTION = "there is no such function"
    NOT_IN_THE_STANDARD = "the Array API standard has no such function"
    BETTER_THAN_REFERENCE = "the reference is wrong here, and the backend is right"
