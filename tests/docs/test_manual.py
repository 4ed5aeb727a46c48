"""The manual's links lead somewhere, and its generated pages are current."""

import re

import pytest

from tests.support import ROOT
from tools import reference

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "reports/README.md"])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    found = re.findall(r"(?<!\\)\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "code", prose(page)))
    return [link.partition("#") for link in found if not link.startswith("https:")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_has_its_file_and_heading(page):
    targets = [(page.parent / path if path else page, anchor) for path, _, anchor in links(page)]
    broken = [
        (to, anchor) for to, anchor in targets if not to.exists() or (anchor and anchor not in anchors(to))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    linked = {(ROOT / path).resolve() for path, _, _ in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/**/*.md")) <= linked


def test_the_reference_is_current():
    published = {page.name: page.read_text() for page in reference.FOLDER.iterdir()}
    assert published == reference.pages(), "run: python -m tools.reference"
