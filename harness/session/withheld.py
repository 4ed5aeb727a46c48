"""Gives a stored backend back the values that its run withheld."""

import os
from collections.abc import Mapping
from pathlib import Path

from harness.core import secrets
from harness.core.errors import UsageError
from harness.core.secrets import Value
from harness.spec.backend import Target
from harness.spec.config import Config, load_config
from harness.spec.settings import BackendSettings, settings_for


def _withheld(settings: Mapping[str, Value]) -> list[str]:
    return [name for name, value in settings.items() if secrets.is_withheld(value)]


def _missing(settings: BackendSettings) -> list[str]:
    """The variables that would give the values still withheld."""
    return [*_withheld(settings.env), *map(secrets.variable_for, _withheld(settings.config))]


def _filled(stored: BackendSettings, env: Mapping[str, str], config: Mapping[str, Value]) -> BackendSettings:
    found = {
        "env": stored.env | {name: env[name] for name in _withheld(stored.env) if name in env},
        "config": stored.config | {name: config[name] for name in _withheld(stored.config) if name in config},
    }
    return stored.model_copy(update=found)


def _from_config(stored: BackendSettings, name: str, config: Config) -> BackendSettings:
    if name not in config.backends:
        return stored
    declared = settings_for(name, config.backends)
    # The first release stored not even the name of a credential.
    credentials = {
        variable: value
        for variable, value in secrets.unrecorded(declared.env).items()
        if secrets.names_a_credential(variable) or secrets.credentials_in(value)
    }
    stored = stored.model_copy(update={"env": credentials | stored.env, "reset": declared.reset})
    return _filled(stored, declared.env, declared.config)


def _from_shell(stored: BackendSettings) -> BackendSettings:
    config: dict[str, Value] = {}
    for name, recorded in stored.config.items():
        if secrets.is_withheld(recorded) and (variable := secrets.variable_for(name)) in os.environ:
            parse = secrets.parser_for(recorded)
            try:
                config[name] = parse(os.environ[variable])
            except ValueError:
                raise UsageError(f"{variable} has to be a number, as `{name}` was in the run") from None
    return _filled(stored, os.environ, config)


def restored(stored: Target, name: str, config: Config) -> BackendSettings:
    """Values come from the backend `name` in `config`, else in the run's own config, else from the shell."""
    settings = _from_config(stored.settings, name, config)
    if (_missing(settings) or settings.reset == secrets.WITHHELD) and os.path.isfile(stored.config_file):
        settings = _from_config(settings, name, load_config(Path(stored.config_file)))
    # A command is only ever taken from a config. Without one, a replay does without.
    settings = _from_shell(
        settings.model_copy(update={"reset": None}) if settings.reset == secrets.WITHHELD else settings
    )
    if missing := _missing(settings):
        raise UsageError(
            f"backend {stored.name} ran with settings whose values a run does not store. Give --config "
            f"with the file that declares {name}, or set these in the shell: {', '.join(missing)}"
        )
    return settings
