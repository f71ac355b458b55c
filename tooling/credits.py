"""The page of licences and credits for everything that the site redistributes."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from zipfile import ZipFile

from tooling.dependencies import pyodide_info, wasm_wheels
from tooling.encoder import MODEL, SOURCE
from tooling.paths import EXAMPLES, NODE_MODULES, PYODIDE, TOOLING

_TEXTS = TOOLING / "licences"
_WORKBOX_PARTS = ("core", "precaching", "routing", "strategies")


def credits_page(bundled: list[dict[str, str]], wheel_url: str, has_encoder: bool = False) -> str:
    """The page's HTML. `bundled` is Vite's list of the npm packages that went into the scripts."""
    notices = [*_interpreter(), *_wheels(), *_unlisted_packages()]
    notices += [
        (f"{item['name']} {item['version']}", item.get("text") or item["identifier"]) for item in bundled
    ]
    software = (
        f"<details><summary>{escape(title)}</summary><pre>{escape(text)}</pre></details>"
        for title, text in dict(notices).items()
    )
    page = Template((_TEXTS / "page.html").read_text("utf-8"))
    return page.substitute(
        data=_data_credits(),
        encoder=_encoder_credit() if has_encoder else "",
        software="\n".join(software),
        wheel=escape(wheel_url),
    )


def _encoder_credit() -> str:
    licence = escape((_TEXTS / "apache-2.0.txt").read_text("utf-8"))
    return (
        f'<h2>Sentence vectors</h2><p>The model <a href="{SOURCE}">{MODEL}</a> is by the Sentence '
        "Transformers project. Changes: its matrices are rounded to 8 bits, and unused arrays are left out."
        f"</p><details><summary>Apache License 2.0</summary><pre>{licence}</pre></details>"
    )


def _interpreter() -> Iterator[tuple[str, str]]:
    yield _npm_title(PYODIDE), (_TEXTS / "pyodide.txt").read_text("utf-8")
    yield f"Python {pyodide_info()['python']}", (_TEXTS / "python.txt").read_text("utf-8")
    yield "Libraries inside Pyodide and Python", (_TEXTS / "linked.txt").read_text("utf-8")


def _wheels() -> Iterator[tuple[str, str]]:
    for name, wheel in wasm_wheels("site").items():
        with ZipFile(wheel) as files:
            paths = [path for path in files.namelist() if ".dist-info/licenses/" in path and path[-1] != "/"]
            texts = [f"{path.partition('/licenses/')[2]}\n\n{files.read(path).decode()}" for path in paths]
            texts += [
                _rust_crates(files.read(path))
                for path in files.namelist()
                if path.endswith(".cyclonedx.json")
            ]
        yield f"{name} {wheel.name.split('-')[1]}", "\n\n".join(texts)


def _rust_crates(bill_of_materials: bytes) -> str:
    crates = [crate for crate in json.loads(bill_of_materials)["components"] if crate["scope"] == "required"]
    lines = (
        f"{crate['name']} {crate['version']} ({crate['licenses'][0]['expression']}) {crate.get('author', '')}"
        for crate in crates
    )
    return "\n".join(["It is compiled with these Rust crates:", *lines])


def _unlisted_packages() -> Iterator[tuple[str, str]]:
    """Vite lists neither the fonts that style sheets import nor the parts of the service worker."""
    patterns = ("@fontsource*/*", "katex", *(f"workbox-{part}" for part in _WORKBOX_PARTS))
    for package in (package for pattern in patterns for package in sorted(NODE_MODULES.glob(pattern))):
        yield _npm_title(package), (package / "LICENSE").read_text("utf-8")


def _npm_title(folder: Path) -> str:
    package = json.loads((folder / "package.json").read_bytes())
    return f"{package['name']} {package['version']}"


def _data_credits() -> str:
    """The rows of the table in the example data's CREDITS.md, as a list."""
    lines = (EXAMPLES / "CREDITS.md").read_text("utf-8").replace("`", "").splitlines()
    rows = [
        [escape(cell.strip()) for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")
    ]
    return "\n".join(
        f"<dt>{file}</dt><dd>{authors}. Copy: {source}. Changes: {changes}.</dd>"
        for file, _, _, authors, source, changes in rows[2:]
    )
