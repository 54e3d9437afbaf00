"""The whole file system of a machine: busybox, the modules, and the programs under test."""

import os
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("TILEPAN_BUILD") or HERE.parent.parent / "build").resolve()


def libraries_of(path):
    with open(path, "rb") as file:
        if file.read(4) != b"\x7fELF":
            return []
    listing = subprocess.run(["ldd", path], capture_output=True, text=True).stdout
    return re.findall(r"(/\S+) \(0x", listing)


def install(root, name, source):
    target = root / name.lstrip("/")
    target.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(source, bytes):
        target.write_bytes(source)
    elif Path(source).is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True)
    elif not target.exists():
        shutil.copy(source, target)
        for library in libraries_of(source):
            install(root, library, library)


def write_initramfs(archive, kernel, files):
    """`files` maps paths in the machine to bytes, or to files or directories of this one."""
    root = archive.with_suffix(".root")
    contents = {
        "/init": HERE / "init",
        "/bin/busybox": "/bin/busybox",
        "/bin/tilepand": BUILD / "tilepand",
        "/bin/tilepanctl": BUILD / "tilepanctl",
        "/modules": kernel / "modules",
        **files,
    }
    for name, source in contents.items():
        install(root, name, source)
    names = "".join(f"{path.relative_to(root)}\0" for path in sorted(root.rglob("*")))
    with open(archive, "wb") as output:
        subprocess.run(["cpio", "--create", "--null", "--quiet", "--format=newc", "--owner=0:0"],
                       cwd=root, input=names.encode(), stdout=output, check=True)
    shutil.rmtree(root)
