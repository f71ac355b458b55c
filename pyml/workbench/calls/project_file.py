"""A project as one versioned JSON file: its name, its settings, and the file that they name.

docs/your-data.md describes the format.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pyml import __version__
from pyml._core.steps import Step, Work
from pyml._saving import _limits
from pyml._saving._file import checksum
from pyml.table._limits import MAX_BYTES as MAX_DATA_BYTES
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data import file_cache

FORMAT = "pyml-project"
VERSION = 1
MAX_BYTES = 150_000_000
MAX_NAME_LENGTH = 200

_BLOCK_BYTES = 2**19
# These say where and how one page shows the work, and are no part of it.
_LOCAL_KEYS = ("project", "embed", "present", "hide")


@dataclass(frozen=True)
class Project:
    """`data` is the opened file, byte for byte. For any other source, the settings hold all."""

    name: str
    settings: dict[str, str]
    data: bytes | None


def export_project(settings: Mapping[str, str], name: str) -> Work[bytes]:
    content: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "pyml": __version__,
        "name": name[:MAX_NAME_LENGTH],
        "settings": _portable(settings),
    }
    content["checksum"] = checksum(content)
    if content_hash := _file_named_by(settings):
        content["data"] = yield from _packing(file_cache.recall(content_hash))
    return (json.dumps(content, indent=1) + "\n").encode()


def import_project(file: str) -> Work[Project]:
    """Read the project file that has this hash."""
    return reading_project(file_cache.recall(file))


def reading_project(text: bytes) -> Work[Project]:
    """Return what a project file holds, or raise a ValueError that says why it cannot be opened."""
    content = _parsed(text)
    _check_version(content.get("version"))
    yield Step(0.0)
    packed, name, settings = content.pop("data", None), content.get("name"), content.get("settings")
    if content.pop("checksum", None) != checksum(content):
        raise _damaged("its checksum does not match, so it was changed after the export")
    if not (isinstance(settings, dict) and all(isinstance(value, str) for value in settings.values())):
        raise _damaged("its settings are not text")
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise _damaged("it has no valid name")
    data = None
    if content_hash := _file_named_by(settings):
        data = yield from _unpacking(packed, content_hash)
    return Project(name, _portable(settings), data)


def _portable(settings: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in Settings(settings).given.items() if key not in _LOCAL_KEYS}


def _file_named_by(settings: Mapping[str, str]) -> str | None:
    return settings.get("data.file") if settings.get("data") == "file" else None


def _packing(data: bytes) -> Work[str]:
    packer, parts = zlib.compressobj(), []
    for start in range(0, len(data), _BLOCK_BYTES):
        parts.append(packer.compress(data[start : start + _BLOCK_BYTES]))
        yield Step(start / len(data))
    return base64.b64encode(b"".join([*parts, packer.flush()])).decode()


def _unpacking(text: object, content_hash: str) -> Work[bytes]:
    if not isinstance(text, str):
        raise _damaged("its data is missing")
    unpacker, digest, data = zlib.decompressobj(), hashlib.sha256(), bytearray()
    try:
        packed = base64.b64decode(text, validate=True)
        for start in range(0, len(packed), _BLOCK_BYTES):
            part = unpacker.decompress(packed[start : start + _BLOCK_BYTES], MAX_DATA_BYTES + 1 - len(data))
            digest.update(part)
            data += part
            if len(data) > MAX_DATA_BYTES:
                break
            yield Step(start / len(packed))
    except (ValueError, zlib.error) as error:
        raise _damaged("its data cannot be unpacked") from error
    if len(data) > MAX_DATA_BYTES:
        raise _damaged(f"its data unpacks past the limit of {MAX_DATA_BYTES // 10**6} MB")
    if digest.hexdigest()[:32] != content_hash:
        raise _damaged("its data is not the file that its settings name")
    return bytes(data)


def _parsed(text: bytes) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise ValueError(f"The project file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    try:
        _limits.check_text(text)
    except _limits.Refused:
        limits = f"{_limits.MAX_DEPTH} levels of nesting and {_limits.MAX_VALUES:,} values"
        raise _damaged(f"it is past the limits of {limits}") from None
    try:
        content = json.loads(text.decode("utf-8-sig"))
    except ValueError:
        raise _damaged("it is cut short, or is not JSON") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(
            "This JSON is not a project that pyml exported. Open a project file, or a table as CSV, text, "
            "Excel or ODS."
        )
    return content


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise _damaged("it has no valid version")
    if version > VERSION:
        raise ValueError(
            f"The project file has version {version}, which is newer than this pyml can read (up to "
            f"{VERSION}). Reload the page to get the newest release."
        )


def _damaged(cause: str) -> ValueError:
    return ValueError(f"The project file is damaged: {cause}. Export it again, or get another copy.")
