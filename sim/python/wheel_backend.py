"""Lets pip build the package: `make python`, packed with the library. It needs no other Python package."""
import base64
import hashlib
import io
import os
import re
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path


def _version() -> str:
    return str(re.findall(r'WAVESIM_VERSION "(.*)"', Path("sim/model/version.h").read_text())[0])


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    subprocess.run(["make", f"-j{os.cpu_count()}", "python"], check=True)
    built = Path(os.environ.get("BUILD", "build"), "python")
    metadata, tag = f"wavesim-{_version()}.dist-info", "py3-none-" + sysconfig.get_platform().replace("-", "_")
    files = {str(path.relative_to(built)): path.read_bytes() for folder in ("wavesim", metadata)
             for path in sorted((built / folder).rglob("*")) if path.is_file() and path.suffix != ".pyc"}
    files[f"{metadata}/LICENSE"] = Path("LICENSE").read_bytes()
    files[f"{metadata}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(_record_line(*file) for file in files.items()) + f"{metadata}/RECORD,,\n"
    files[f"{metadata}/RECORD"] = record.encode()
    name = f"wavesim-{_version()}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """`make dist`, with the metadata that Python's tools want in it."""
    name = f"wavesim-{_version()}.tar.gz"
    metadata = Path("sim/python/METADATA.in").read_text().replace("@VERSION@", _version()).encode()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["make", "dist", f"PACKAGE_FOLDER={folder}"], check=True)
        with tarfile.open(Path(folder, name)) as plain, tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
            for member in plain:
                archive.addfile(member, plain.extractfile(member) if member.isfile() else None)
            entry = tarfile.TarInfo(f"wavesim-{_version()}/PKG-INFO")
            entry.size = len(metadata)
            archive.addfile(entry, io.BytesIO(metadata))
    return name
