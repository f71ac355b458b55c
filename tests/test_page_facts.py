"""Facts about the page that stand in more than one file must agree."""

import re

from pyml.workbench.catalog.data import DATA_KEYS
from pyml.workbench.catalog.page import PAGE_KEYS, PARTS, TABS
from tooling.paths import PACKAGE, ROOT, WEB

SOURCES = [*(WEB / "src").rglob("*.ts*"), *(PACKAGE / "workbench").rglob("*.py")]


def found(pattern, *files):
    return {match for file in files for match in re.findall(pattern, file.read_text("utf-8"))}


def test_every_key_that_arranges_the_page_is_listed():
    """Add a new one to pyml/workbench/catalog/page.py, or a link that has it gets a notice."""
    assert found(r'"((?:view|compare|tune|predict)\.\w+)"', *SOURCES) <= set(PAGE_KEYS)


def test_the_names_that_hide_takes_are_the_parts_of_the_page():
    assert set(PARTS) <= found(r'isHidden\("([\w.]+)"\)', *SOURCES) <= {*PARTS, *TABS, *DATA_KEYS}
    titles = found(r"(?m)^  ([A-Z]\w+): ", WEB / "src/workspace/tabs/Tabs.tsx")
    # The table is a part of Explore, which links name like a tab.
    assert {title.lower() for title in titles} | {"table"} == set(TABS)


def test_the_docs_the_build_and_the_guard_name_the_same_oldest_browsers():
    guard = WEB / "src/engine/guard.js"
    targets = found(r'"(chrome|firefox|safari)([\d.]+)"', WEB / "vite.config.ts")
    assert len(targets) == 3
    for file in (guard, ROOT / "docs/deploying.md"):
        named = found(r"(Chrome|Firefox|Safari)(?: or Edge|, Edge)? (?:\| )?([\d.]+)(?:,| \|)", file)
        assert {(name.lower(), version) for name, version in named} == targets
    # Firefox has had :has() since version 121.
    assert found(r":has\(", *(WEB / "src").rglob("*.css")) == found(r"selector\((:has\()", guard)
    assert float(dict(targets)["firefox"]) >= 121
