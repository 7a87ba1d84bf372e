"""Adds the licences of the libraries in a wheel, and removes the path at which they were installed.

Usage: finish_wheel.py WHEEL CONDA_PREFIX
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COMPILED_IN = {"cli11", "cpp-httplib", "eigen", "libboost-headers", "nlohmann_json", "tomlplusplus"}


def add_licences(unpacked: Path, conda: Path) -> None:
    carried = {f"lib/{library.name}" for library in (unpacked / "cera/lib").iterdir()}
    (folder,) = unpacked.glob("*.dist-info/licenses")
    lines = []
    for record in sorted(conda.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if package["name"] in COMPILED_IN or carried & set(package["files"]):
            lines.append(f"{package['name']} {package['version']}: {package['license']}\n")
            texts = Path(package["extracted_package_dir"], "info/licenses")
            if texts.exists():
                shutil.copytree(texts, folder / package["name"])
    (folder / "libraries.txt").write_text("".join(["As conda-forge builds them:\n", *lines]))


def without_prefix(library: bytes, prefix: bytes) -> bytes:
    """OpenSSL, for one, would read its settings there, and elsewhere anybody might own that path."""
    return library.replace(prefix, b"/usr/cera".ljust(len(prefix), b"/"))


def main(wheel: Path, conda: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "wheel", "unpack", "--dest", folder, wheel], check=True)
        (unpacked,) = Path(folder).iterdir()
        add_licences(unpacked, conda)
        patchelf = Path(sys.executable).with_name("patchelf")
        for file in [unpacked / "cera/bin/cera", *(unpacked / "cera/lib").iterdir()]:
            subprocess.run([patchelf, "--force-rpath", "--set-rpath", "$ORIGIN/../lib", file], check=True)
            file.write_bytes(without_prefix(file.read_bytes(), bytes(conda)))
        subprocess.run(
            [sys.executable, "-m", "wheel", "pack", "--dest-dir", wheel.parent, unpacked], check=True
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
