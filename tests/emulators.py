"""Runs a cross build's tests: Windows' under Wine, on a display of its own, and ARM64's under qemu."""
import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LAUNCHERS = {"windows": ["wine"], "arm64": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]}

# These read the sources, or build hosts with the machine's own compiler.
NATIVE_ONLY = "abi api examples guest install layout manual".split()
# Under qemu a program is ten times slower, has no OpenGL, and cannot start the converter.
ARM64_CORE = ["unit/base", "unit/physics", "unit/anatomy", "unit/animation"]
ARM64_CORE += ["ragdolls_spec", "dismemberment_spec"]


def suits(test: Path, build: Path) -> bool:
    platform, kind = build.parent.name, test.parts[1]
    if kind == "platforms":
        return platform in LAUNCHERS and test.stem in ("same_events_test", f"{platform}_test")
    if platform == "arm64":
        return any(word in test.as_posix() for word in ARM64_CORE)
    return platform != "windows" or test.stem.removesuffix("_test") not in NATIVE_ONLY


def write_launchers(build: Path, folder: Path) -> None:
    """Scripts that stand for the programs, under the names that those have in a native build."""
    (folder / "tests").mkdir(parents=True, exist_ok=True)
    for program in [*build.glob("gore"), *build.glob("gore.exe"), *build.glob("tests/*_test*")]:
        script = folder / program.relative_to(build).with_suffix("")
        command = shlex.join([*LAUNCHERS[build.parent.name], str(program)])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o755)


@contextmanager
def wine(screen_folder: Path) -> Iterator[None]:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    display = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    display += ["-fbdir", str(screen_folder)]
    with subprocess.Popen(display, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        os.environ.update(
            GORE_WINE_SCREEN=str(screen_folder),
            DISPLAY=f":{server.stdout.readline().decode().strip()}",
            WINEPREFIX=str(cache / "gore/wine"),
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=",
            LC_ALL="C.UTF-8",
        )
        try:
            Path(os.environ["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
            # Started here, Wine's services do not hold the first test's pipes open.
            subprocess.run(["wineserver", "--persistent"], check=False, **quiet)
            subprocess.run(["wine", "wineboot"], check=True, **quiet)
            yield
        finally:
            subprocess.run(["wineserver", "--kill"], check=False, **quiet)
            server.terminate()


@contextmanager
def emulated(build: Path) -> Iterator[Path]:
    """Yields a folder whose `gore` and `tests/NAME` run on this machine."""
    if build.parent.name not in LAUNCHERS:
        yield build
        return
    folder = build / "launchers"
    write_launchers(build, folder)
    os.environ["GORE_CROSS_BUILD"] = str(build)
    if build.parent.name == "windows":
        with wine(folder):
            yield folder
    else:
        os.environ["CONVERTER"] = "no"
        yield folder
