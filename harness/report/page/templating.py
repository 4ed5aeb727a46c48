"""The templates' environment, in which every value is written as text."""

import re
from datetime import UTC, datetime
from urllib.parse import quote, urlencode

import jinja2
from markupsafe import Markup

from harness.core.finding import KINDS, STATUSES, VERDICTS
from harness.core.impact import IMPACTS, impact_of
from harness.core.text import count, names_text, printable
from harness.core.units import format_memory
from harness.report.health import facts
from harness.report.support import STATES, pairs_text
from harness.reproducer.files import reproducer_path


def _shown(value: object) -> object:
    """Control characters become escapes. Tabs stay, as a reproducer may be indented with them."""
    if isinstance(value, Markup) or not isinstance(value, str) or value.replace("\n", "").isprintable():
        return value
    return "\t".join(map(printable, value.split("\t")))


def _link(view: str, name: str = "", **filters: str) -> str:
    path = f"#/{view}/{quote(name, safe='')}" if name else f"#/{view}"
    return f"{path}?{urlencode(filters)}" if filters else path


def _moment(when: datetime | str) -> str:
    moment = datetime.fromisoformat(when) if isinstance(when, str) else when
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def _is_address(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text))


def environment(**shared: object) -> jinja2.Environment:
    """`shared` is what every template and macro sees."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("harness.report.page"),
        autoescape=True,
        finalize=_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        number="{:,}".format,
        counted=count,
        memory=format_memory,
        moment=_moment,
        duration=_duration,
        names=names_text,
        by_mode=pairs_text,
    )
    templates.tests.update(address=_is_address)
    templates.globals.update(
        shared,
        link=_link,
        facts=facts,
        impact_of=impact_of,
        impacts=IMPACTS,
        reproducer_path=reproducer_path,
        states={state.name: state for state in STATES},
        kinds=KINDS,
        statuses=STATUSES,
        verdicts=VERDICTS,
    )
    return templates
