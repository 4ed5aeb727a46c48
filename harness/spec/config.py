"""`harness.yaml`: the user's backends, and defaults for flags."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from harness.spec.backend import BackendSettings, find_interpreter
from harness.spec.document import Document
from harness.spec.fields import Format, Memory, Model, Seconds, Size, Words, named, validate

ProfileName = Literal["quick", "standard", "nightly"]
DEFAULT_PATH = Path("harness.yaml")


class Config(Model):
    format: Format = 1
    backends: dict[str, BackendSettings] = Field(default={})
    specs: Words = ()
    """Spec files or folders, relative to this file."""
    profile: Annotated[ProfileName, named("profile", ProfileName)] = "quick"
    max_size: Size | None = None
    seed: int = Field(default=0, ge=0)
    jobs: int | None = Field(default=None, ge=1)
    timeout: Seconds | None = None
    memory_limit: Memory | None = None
    budget: Seconds | None = None


def load_config(path: Path | None) -> Config:
    """The config at `path`, or else `./harness.yaml` if there is one, with its paths made absolute."""
    if path is None and not DEFAULT_PATH.exists():
        return Config()
    document = Document(path or DEFAULT_PATH)
    config = validate(Config, document)
    folder = document.path.absolute().parent
    specs = [folder / os.path.expanduser(entry) for entry in config.specs]
    for index, entry in enumerate(specs):
        if not os.path.exists(entry):
            raise document.error(("specs", index), f"there is no {entry}")
    backends = dict(config.backends)
    for name, settings in backends.items():
        if settings.python is not None:
            python = os.path.expanduser(settings.python)
            try:
                python = find_interpreter(str(folder / python) if os.sep in python else python)
            except ValueError as error:
                raise document.error(("backends", name, "python"), str(error)) from None
            backends[name] = settings.model_copy(update={"python": python})
    return config.model_copy(update={"specs": tuple(map(str, specs)), "backends": backends})
