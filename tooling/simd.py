"""Compiling the SIMD kernel that runs beside NumPy in Pyodide."""

from pathlib import Path

from tooling.cache import cached
from tooling.dependencies import node_with_packages
from tooling.paths import NODE_MODULES, WEB
from tooling.process import run

_OPTIONS = ("-O3", "--enable", "simd", "--importMemory", "--noExportMemory", "--runtime", "stub")


def build_kernel() -> Path:
    """The WebAssembly module that web/simd/kernel.ts compiles to."""
    node, source, compiler = node_with_packages(), WEB / "simd/kernel.ts", NODE_MODULES / "assemblyscript"

    def make(folder: Path) -> None:
        run(node, compiler / "bin/asc.js", source, *_OPTIONS, "--outFile", folder / "simd.wasm")

    inputs = [*sorted(source.parent.glob("*.ts")), Path(__file__), compiler / "package.json"]
    return cached("simd", inputs, make) / "simd.wasm"
