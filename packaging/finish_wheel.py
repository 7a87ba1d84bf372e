"""Makes a wheel that carries its libraries fit for other machines. Usage: finish_wheel.py WHEEL CONDA OUT

auditwheel cannot do this: it leaves the C++ library to the host, whose copy may be too old.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# As in environment.yml.
GLIBC = (2, 28)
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


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_glibc(file: Path) -> None:
    for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", output_of("objdump", "-p", file)):
        if (int(major), int(minor)) > GLIBC:
            sys.exit(f"{file.name} needs glibc {major}.{minor}")


def main(wheel: Path, conda: Path, out: Path) -> None:
    tools = Path(sys.executable).parent
    with tempfile.TemporaryDirectory() as folder:
        output_of(tools / "wheel", "unpack", "--dest", folder, wheel)
        (unpacked,) = Path(folder).iterdir()
        add_licences(unpacked, conda)
        for file in [unpacked / "cera/bin/cera", *(unpacked / "cera/lib").iterdir()]:
            check_glibc(file)
            output_of(tools / "patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", file)
            file.write_bytes(without_prefix(file.read_bytes(), bytes(conda)))
        output_of(tools / "wheel", "pack", "--dest-dir", out, unpacked)
    platform = "manylinux_{}_{}_x86_64".format(*GLIBC)
    print(output_of(tools / "wheel", "tags", "--remove", "--platform-tag", platform, out / wheel.name))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
