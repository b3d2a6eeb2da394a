"""Decides whether a file can be analysed, and names the cause where it cannot."""

import codecs

from satdgate.changes.versions import MAX_FILE_BYTES, Version
from satdgate.engine.settings import Settings
from satdgate.java.generated import is_generated
from satdgate.java.source import JavaFile
from satdgate.results import Skipped

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_MAX_POINTER_BYTES = 1024
_SNIFFED_BYTES = 8000  # as far as git looks for a NUL


def admit(version: Version, settings: Settings) -> JavaFile | Skipped:
    path, data = version.path, version.data
    if settings.is_excluded and settings.is_excluded(path):
        return Skipped(path, "excluded")
    if version.problem:
        return Skipped(path, version.problem, unread=version.problem not in ("symlink", "submodule"))
    if data.startswith(_LFS_POINTER) and len(data) < _MAX_POINTER_BYTES:
        return Skipped(path, "Git LFS pointer")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Skipped(path, "UTF-16", unread=True)
    if data.count(0, 0, _SNIFFED_BYTES) * 100 > min(len(data), _SNIFFED_BYTES):  # a NUL in a literal is still Java
        return Skipped(path, "binary, or UTF-16 without a byte order mark", unread=True)
    if len(data) > MAX_FILE_BYTES:
        return Skipped(path, f"over the size limit of {MAX_FILE_BYTES >> 20} MiB", unread=True)
    file = JavaFile(path, data)
    return Skipped(path, "generated") if is_generated(file) else file


def readable_file(settings: Settings, version: Version) -> JavaFile | None:
    file = admit(version, settings)
    return file if isinstance(file, JavaFile) else None
