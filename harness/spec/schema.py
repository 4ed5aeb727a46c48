"""JSON Schemas for editors."""

import json

from harness.spec.catalogue import SpecFile
from harness.spec.config import Config
from harness.spec.expectations import ExpectationsFile
from harness.spec.fields import Model

_MODELS: dict[str, type[Model]] = {"spec": SpecFile, "config": Config, "expectations": ExpectationsFile}


def json_schema(name: str) -> str:
    schema = _MODELS[name].model_json_schema()
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}, indent=1) + "\n"
