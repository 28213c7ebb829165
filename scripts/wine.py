"""Run a Windows Python under Wine, with this checkout and its test dependencies installed in it.

    python scripts/wine.py FOLDER -m pylit test-suites/examples

It needs Debian on x86-64 with current package lists, and `py-rattler`. The first call fills FOLDER, with
Debian's Wine and conda-forge's Python. Nothing is installed on the system.
"""

from __future__ import annotations

import asyncio
import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
# From 3.12 on, `platform.system()` asks WMI, which crashes Wine 8.
PYTHON_VERSION = "3.11"
# Later ones are built with a Rust that needs a library which Wine 8 lacks.
OLD_WATCHFILES = "watchfiles==0.21.0"
# Console programs need none of Wine's other dependencies.
DEBIAN_PACKAGES = ["wine64", "libwine", "libz-mingw-w64", "libunwind8"]
# The first is no Windows path. With the second, each start would compile the standard library again.
_NOT_PASSED_ON = ("TMPDIR", "PYTHONDONTWRITEBYTECODE")
_ADDR_NO_RANDOMIZE = 0x40000


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._python = folder / "python"
        self._loader = folder / "debian/usr/lib/wine/wine64"
        self._server = folder / "debian/usr/lib/wine/wineserver64"
        on_path = [self._python, self._python / "Scripts", self._python / "Library/bin"]
        self._env = {
            **{name: value for name, value in os.environ.items() if name not in _NOT_PASSED_ON},
            "LANG": "C.UTF-8",
            "LD_LIBRARY_PATH": str(folder / "debian/usr/lib/x86_64-linux-gnu"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # or it offers to download .NET and a browser
            "WINELOADER": str(self._loader),
            "WINEPATH": ";".join(map(_on_windows, on_path)),
            "WINEPREFIX": str(folder / "prefix"),
            "WINESERVER": str(self._server),
        }

    def unpack(self) -> None:
        downloads = self.folder / "downloads"
        downloads.mkdir(parents=True, exist_ok=True)
        get = ["apt-get", "-qq", "-o", "APT::Sandbox::User=root", "download", *DEBIAN_PACKAGES]
        subprocess.run(get, cwd=downloads, check=True)
        for package in downloads.glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, self.folder / "debian"], check=True)
            package.unlink()
        system32 = self.folder / "prefix/drive_c/windows/system32"
        system32.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.folder / "debian/usr/x86_64-w64-mingw32/lib/zlib1.dll", system32)
        asyncio.run(_fetch_python(self._python))

    def install_checkout(self) -> None:
        """The wheels are fetched outside Wine, where the user's settings for pip apply."""
        wheels = self.folder / "downloads"
        wanted = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
        download = [sys.executable, "-m", "pip", "download", "-q", *wanted, "-d", wheels]
        subprocess.run([*download, "editables", f"{CHECKOUT}[test]"], check=True)
        next(wheels.glob("watchfiles-*")).unlink()
        subprocess.run([*download, "--no-deps", OLD_WATCHFILES], check=True)
        install = ["-m", "pip", "--isolated", "install", "-q", "--no-index", "--no-compile", "--no-deps"]
        for arguments in (
            list(map(_on_windows, wheels.glob("*.whl"))),
            ["--no-build-isolation", "--editable", _on_windows(CHECKOUT)],
        ):
            if self.python([*install, *arguments]):
                sys.exit("pip failed under Wine")
        shutil.rmtree(wheels)

    def python(self, arguments: list[str]) -> int:
        """Under Wine, Python cannot start on some kinds of Unix file, so all its streams are pipes."""
        self._start()
        command = [str(self._loader), str(self._python / "python.exe"), *arguments]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, env=self._env, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, bufsize=0
        ) as process:
            assert process.stdin and process.stdout
            process.stdin.close()
            while data := process.stdout.read(1 << 16):
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
        return process.returncode

    def _start(self) -> None:
        """Wine's services outlive the program that starts them, and would keep its output open."""
        if self._quietly(self._server, "--persistent=10") == 0:  # It fails if it is running.
            self._quietly(self._loader, "winecfg", "/v", "win10")

    def _quietly(self, *command: str | Path) -> int:
        nothing = subprocess.DEVNULL
        return subprocess.call(command, env=self._env, stdin=nothing, stdout=nothing, stderr=nothing)


async def _fetch_python(folder: Path) -> None:
    import rattler

    specs = [f"python {PYTHON_VERSION}.*", "pip"]
    packages = await rattler.solve(["conda-forge"], specs, platforms=["win-64", "noarch"])
    await rattler.install(packages, folder, platform=rattler.Platform("win-64"), show_progress=False)


def _on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    # Once in a few thousand starts, a random heap lands where Wine must map its shared data, and it exits.
    ctypes.CDLL(None).personality(_ADDR_NO_RANDOMIZE)
    wine = Wine(Path(sys.argv[1]).resolve())
    unpacked, installed = wine.folder / "unpacked", wine.folder / "installed-for.toml"
    if not unpacked.exists():
        wine.unpack()
        unpacked.touch()
    project = (CHECKOUT / "pyproject.toml").read_bytes()
    if not installed.exists() or installed.read_bytes() != project:
        wine.install_checkout()
        installed.write_bytes(project)
    return wine.python(sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
