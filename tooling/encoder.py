"""The sentence encoder's files for the site: downloaded once, checked, and made smaller."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from tooling.cache import cached
from tooling.dependencies import installed_apart, python_with
from tooling.paths import CACHE, TOOLING
from tooling.process import BuildError, run, say

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SOURCE = f"https://huggingface.co/{MODEL}"
SHA256 = {
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
}
_DOWNLOAD = (
    "import sys; from huggingface_hub import hf_hub_download as get; "
    "print(*(get(sys.argv[1], name) for name in sys.argv[2:]), sep='\\n')"
)


def small_copy(given: Path | None = None) -> Path | None:
    """The folder of the site's copy, or None if the hub cannot give the files.

    `given` holds the hub's files, in place of a download. If they are wrong, that is an error.
    """
    if given:
        _check({name: given / name for name in SHA256})

    def make(folder: Path) -> None:
        files = {name: given / name for name in SHA256} if given else _downloaded()
        weights = "model.safetensors"
        run(python_with("build"), "-m", "tooling.quantise", files[weights].resolve(), folder / weights)
        shutil.copyfile(files["vocab.txt"], folder / "vocab.txt")

    try:
        return cached("encoder", [Path(__file__), TOOLING / "quantise.py"], make)
    except BuildError as error:
        if given:
            raise
        (CACHE / "encoder.log").write_text(str(error), "utf-8")
        say(
            f"The site will have no sentence vectors, because {MODEL} could not be downloaded "
            f"(see {CACHE.name}/encoder.log). All else works. To add them, save {' and '.join(SHA256)} "
            f"from {SOURCE} in a folder, and run: python3 build.py --encoder FOLDER"
        )
        return None


def _downloaded() -> dict[str, Path]:
    """The client keeps them in its own cache, where `SentenceEncoder()` and the command line find them."""
    client = installed_apart("hub")
    say(f"Downloading {MODEL} (91 MB)")
    quietly = {"PYTHONPATH": os.fspath(client), "HF_HUB_DISABLE_TELEMETRY": "1"}
    paths = run(python_with("build"), "-X", "utf8", "-c", _DOWNLOAD, MODEL, *SHA256, env=quietly)
    files = dict(zip(SHA256, map(Path, paths.splitlines()), strict=True))
    _check(files)
    return files


def _check(files: Mapping[str, Path]) -> None:
    for name, file in files.items():
        if not file.is_file():
            raise BuildError(f"There is no {file}. Save it from {SOURCE}.")
        if hashlib.sha256(file.read_bytes()).hexdigest() != SHA256[name]:
            raise BuildError(f"{file} does not have the SHA-256 {SHA256[name]}. Save it again from {SOURCE}.")
