"""Installs what `make dist` built, and the last commit, by each route into a clean environment."""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
CLEAN = {k: v for k, v in os.environ.items() if not k.startswith(("FASTCARDS_", "PYTHONPATH"))}
NO_COMPILER = {"CC": "/no/compiler"}
FETCHED_VERSION = "3.14"
ABI3_MINOR = "import sys; print('t' not in sys.abiflags and sys.version_info[1])"


def run(*command: object, cwd: str | None = None, **env: str) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=CLEAN | env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def install(
    python: object, source: object, core: str, env: dict[str, str], with_tools: bool = False
) -> str:
    """`with_tools` also builds extensions against the install, and freezes a program from it."""
    with TemporaryDirectory() as folder:
        inside = Path(folder, "bin/python")
        run(python, "-m", "venv", "--without-pip", folder)
        pip = sys.executable, "-m", "pip", "--python", inside
        # A cached wheel would stand in for the build that is to be checked.
        run(*pip, "install", "--no-cache-dir", source, cwd=folder, **env)
        run(Path(folder, "bin/fastcards"), "--version", cwd=folder)
        report = run(inside, ROOT / "tools/check_installed.py", core, cwd=folder)
        report += "; with no NumPy, " + run(inside, ROOT / "tools/check_readme.py", cwd=folder)
        if core == "vectors":
            run(*pip, "install", f"{source}[numpy]", cwd=folder)
            report += "; " + run(Path(folder, "bin/fastcards"), "blackjack").splitlines()[-1]
        if with_tools:
            run(*pip, "install", "cython>=3", "pyinstaller", cwd=folder)
            report += "; " + run(inside, ROOT / "tests/extensions/build_and_check.py", cwd=folder)
            run(inside, "-m", "PyInstaller", ROOT / "tools/frozen_program.py", cwd=folder)
            report += "; " + run(Path(folder, "dist/frozen_program/frozen_program"), cwd=folder)
        return report


def refuse(source: object, cause: str, env: dict[str, str]) -> str:
    try:
        install(sys.executable, source, "python", env)
    except RuntimeError as error:
        if cause not in str(error):
            raise
        return "refused"
    raise RuntimeError(f"{source} was installed in spite of {cause}")


def newer_pythons() -> Iterator[object]:
    """One of each later version on the path or under pyenv, and 3.14 if it can be fetched."""
    try:
        yield run(ROOT / "tools/find_python.sh", FETCHED_VERSION, cwd=str(ROOT))
    except RuntimeError as error:
        print(error, flush=True)
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for minor in range(sys.version_info[1] + 1, 30):
        if f"3.{minor}" == FETCHED_VERSION:
            continue
        installed = pyenv.glob(f"versions/3.{minor}.*/bin/python")
        for python in filter(None, [*installed, shutil.which(f"python3.{minor}")]):
            with suppress(RuntimeError):
                if run(python, "-c", ABI3_MINOR) == str(minor):
                    yield python
                    break


def main(scratch: Path) -> None:
    [wheel], [sdist] = ROOT.glob("dist/*-cp311-abi3-manylinux*.whl"), ROOT.glob("dist/*.tar.gz")
    with tarfile.open(sdist) as archive:
        archive.extractall(scratch, filter="data")
    [broken] = scratch.iterdir()
    (broken / "csrc/cardlist.c").write_text("#error a planted fault\n")
    here, required = sys.executable, {"FASTCARDS_REQUIRE_C": "1"}
    checks = {
        "sdist": (install, here, sdist, "c", {}),
        "git URL": (install, here, f"git+{ROOT.as_uri()}", "c", {}),
        "no compiler": (install, here, sdist, "python", NO_COMPILER),
        "no compiler, C required": (refuse, sdist, NO_COMPILER["CC"], NO_COMPILER | required),
        "an error in our C": (refuse, broken, "a planted fault", {}),
        **{
            f"wheel {number}": (install, python, wheel, "vectors", {}, python == here)
            for number, python in enumerate([here, *newer_pythons()], 1)
        },
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, future in {name: pool.submit(*check) for name, check in checks.items()}.items():
            print(f"{name}: {future.result()}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
