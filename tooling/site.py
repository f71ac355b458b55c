"""Building the static site."""

import json
import shutil
import tempfile
from pathlib import Path

from tooling.cache import exclusive
from tooling.credits import credits_page
from tooling.dependencies import node_with_packages, python_with
from tooling.encoder import small_copy
from tooling.paths import NODE_MODULES, WEB
from tooling.process import BuildError, run
from tooling.runtime import write_runtime

# A folder is replaced only if it has these, so that a mistyped --out cannot delete anything else.
_MARKS = (".nojekyll", "catalog.json", "runtime.json")


def build_site(out: Path, encoder: Path | None = None) -> None:
    """Write the site to `out`. A build that fails leaves the previous one as it was.

    `encoder` is a folder with the sentence encoder's files, which are otherwise downloaded.
    """
    is_vacant = not out.exists() or (out.is_dir() and not any(out.iterdir()))
    if not is_vacant and not all((out / mark).exists() for mark in _MARKS):
        raise BuildError(f"{out} holds something other than a built site. Choose an empty or new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        public, draft = Path(scratch, "public"), Path(scratch, "site")
        shutil.copytree(WEB / "public", public)
        runtime = write_runtime(public, small_copy(encoder))
        (public / ".nojekyll").touch()
        (public / "runtime.json").write_text(json.dumps(runtime))
        course = Path(scratch, "course.json")
        pages = {kind: json.loads(_printed_by(f"tooling.{kind}")) for kind in ("lessons", "labs")}
        course.write_text(json.dumps(pages))
        (public / "catalog.json").write_text(_catalog(**pages))
        write_message_types()
        _run_vite(public, course, draft)
        bundled = draft / "bundled.json"
        page = credits_page(
            json.loads(bundled.read_bytes()), runtime["wheel"]["url"], bool(runtime["encoder"])
        )
        (draft / "licences.html").write_text(page, "utf-8")
        bundled.unlink()
        with exclusive("site"):
            shutil.rmtree(out, ignore_errors=True)
            shutil.copytree(draft, out, dirs_exist_ok=True)


def write_message_types() -> None:
    """Bring the page's types of Python's messages up to date. `tsc` needs them."""
    _printed_by("tooling.message_types")


def _printed_by(module: str) -> str:
    return run(python_with("build"), "-X", "utf8", "-m", module)


def _catalog(lessons: list[dict[str, object]], labs: list[dict[str, object]]) -> str:
    listed = {
        kind: [{"slug": page["slug"], "title": page["title"]} for page in pages]
        for kind, pages in (("lessons", [page for page in lessons if page["part"]]), ("labs", labs))
    }
    return json.dumps(json.loads(_printed_by("pyml.workbench.catalog")) | listed)


def _run_vite(public: Path, course: Path, out: Path) -> None:
    vite = NODE_MODULES / "vite" / "bin" / "vite.js"
    folders = {"PYML_PUBLIC": str(public), "PYML_COURSE": str(course), "PYML_OUT": str(out)}
    node = node_with_packages()
    with exclusive("vite"):  # Vite refuses to run twice in one project, so builds take turns.
        run(node, vite, "build", WEB, "--logLevel", "warn", env=folders)
