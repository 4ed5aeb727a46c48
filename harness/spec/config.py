"""`harness.yaml`: the user's backends, and defaults for flags."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field

from harness.core.profiles import ProfileName
from harness.spec.document import Document
from harness.spec.fields import Format, Memory, Model, Seconds, Size, Words, named, validate
from harness.spec.settings import BackendSettings, find_interpreter, resolved

DEFAULT_PATH = Path("harness.yaml")


class Config(Model):
    """A project's harness.yaml: its backends, and defaults for the flags."""

    format: Format = 1
    """The version of this format."""
    backends: dict[str, BackendSettings] = Field(default={})
    """The settings of each, by its name."""
    specs: Words = ()
    """Spec files or folders, relative to this file."""
    expectations: str | None = None
    """The file of accepted faults, relative to this one."""
    profile: Annotated[ProfileName, named("profile", ProfileName)] = "quick"
    """As `--profile`."""
    max_size: Size | None = None
    """As `--max-size`."""
    seed: int = Field(default=0, ge=0)
    """As `--seed`."""
    jobs: int | None = Field(default=None, ge=1)
    """As `--jobs`."""
    timeout: Seconds | None = None
    """As `--timeout`."""
    memory_limit: Memory | None = None
    """As `--memory-limit`."""
    budget: Seconds | None = None
    """As `--budget`."""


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
    backends = {name: _located(document, name, settings) for name, settings in config.backends.items()}
    for name in backends:
        try:
            settings = resolved(name, backends)
        except ValueError as error:
            raise document.error(("backends", name, "extends"), str(error)) from None
        if settings.reset and (settings.workers_per_device or 1) > 1:
            raise document.error(
                ("backends", name),
                "'reset' would end the device's other workers; set 'workers_per_device' to 1",
            )
        if settings.plugin and not settings.platform:
            raise document.error(("backends", name, "plugin"), "give 'platform', the name to load it under")
    expectations = config.expectations and str(folder / os.path.expanduser(config.expectations))
    return config.model_copy(
        update={"specs": tuple(map(str, specs)), "backends": backends, "expectations": expectations}
    )


def _located(document: Document, name: str, settings: BackendSettings) -> BackendSettings:
    """The settings with their files found."""
    folder, found = document.path.absolute().parent, {}
    # A template's unset variable leaves a blank, and the default would check some other backend.
    for field in ("extends", "module", "adapter", "python", "platform", "reset"):
        if field in settings.model_fields_set and not getattr(settings, field):
            raise document.error(("backends", name, field), "this is empty; give a value or leave it out")
    for field in ("python", "adapter", "plugin"):
        given = getattr(settings, field)
        if given is None or (field == "adapter" and not given.endswith(".py")):
            continue
        path = found[field] = str(folder / os.path.expanduser(given))
        try:
            if field == "python":
                found[field] = find_interpreter(path if os.sep in given else given)
            elif not os.path.isfile(path):
                raise ValueError(f"there is no file {path}")
        except ValueError as error:
            raise document.error(("backends", name, field), str(error)) from None
    return settings.model_copy(update=found)
