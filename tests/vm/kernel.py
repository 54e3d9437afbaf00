"""Debian's own kernel, the modules that the machines need, and udevd, fetched once into a cache."""

import lzma
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

MODULES = ["virtio_pci", "virtio_console", "virtio_input", "evdev", "uinput", "bochs", "virtio_gpu"]
XZ_MAGIC = b"\xfd7zXZ\x00"


def output_of(*command, cwd=None):
    # depmod and modprobe are not on an ordinary user's path.
    environment = dict(os.environ, PATH=os.environ["PATH"] + ":/usr/sbin:/sbin", LC_ALL="C")
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(map(str, command))} failed: {done.stderr}")
    return done.stdout


def unpack_package(name, scratch):
    """Downloads a Debian package without installing it, and returns the root of its files."""
    output_of("apt-get", "download", name, cwd=scratch)
    output_of("dpkg-deb", "-x", next(scratch.glob("*.deb")), scratch / "root")
    return scratch / "root"


def cached(name, fill):
    """The cache's directory of that name. If it is new, fill(directory, scratch) makes it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tilepan"
    if not (cache / name).is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            fresh = Path(scratch, "fresh")
            fresh.mkdir()
            fill(fresh, Path(scratch))
            if not (cache / name).is_dir():  # another run may have been quicker
                fresh.rename(cache / name)
    return cache / name


def fetch_kernel(directory, scratch):
    depends = output_of("apt-cache", "depends", "linux-image-amd64")
    version = re.search(r"Depends: linux-image-(\S+)", depends)
    if not version:
        raise RuntimeError("apt knows no linux-image-amd64: run apt-get update, on amd64 Debian")
    version = version[1]
    root = unpack_package(f"linux-image-{version}", scratch)

    # The ELF inside boots seconds sooner than the image that unpacks itself under emulation.
    packed = (root / f"boot/vmlinuz-{version}").read_bytes()
    elf = lzma.LZMADecompressor().decompress(packed[packed.index(XZ_MAGIC):])
    (directory / "vmlinux").write_bytes(elf)
    (directory / "vmlinuz").write_bytes(packed)

    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")
    output_of("depmod", "-b", root, version)
    plan = output_of("modprobe", "-d", root, "-S", version, "--show-depends", "-a", *MODULES)
    (directory / "modules").mkdir()
    for index, path in enumerate(dict.fromkeys(re.findall(r"^insmod (\S+)", plan, re.M))):
        shutil.copy(path, directory / "modules" / f"{index:02}-{Path(path).name}")


def kernel_directory():
    """Holds vmlinux, vmlinuz, and modules/ whose names sort in the order of loading."""
    return cached("kernels-" + "-".join(MODULES), fetch_kernel)


def udevd_program():
    """Debian's udevd, which is udevadm under another name."""
    def fetch(directory, scratch):
        shutil.copy(next(unpack_package("udev", scratch).glob("**/bin/udevadm")), directory)

    return cached("udev", fetch) / "udevadm"
