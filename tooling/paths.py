"""Where things are in the checkout."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
VENV = ROOT / ".venv"
PACKAGE = ROOT / "pyml"
REQUIREMENTS = ROOT / "requirements"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
TOOLING = ROOT / "tooling"
EXAMPLES = PACKAGE / "datasets" / "data"
WEB = ROOT / "web"
MESSAGE_TYPES = WEB / "src" / "engine" / "messages.ts"
