"""Sets bpviz up in .venv, if it is not yet, and then does one job. Needs only Python 3.11+.

python tools/run.py [bpviz arguments]     open the app, or run any bpviz command
python tools/run.py test [pytest args]    run the tests
python tools/run.py lint                  ruff, mypy and the import contracts
python tools/run.py packaging             install a wheel and a git URL, and run each elsewhere
python tools/run.py benchmark [parts]     speed and memory; needs Xvfb and libfann2
python tools/run.py screenshots [LESSON]  redraw the pictures in docs/; needs Xvfb
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each job: the extras that it needs, and the Python modules that it runs.
JOBS = {
    "test": (["test"], [["pytest"]]),
    "lint": (
        ["lint"],
        [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["tools.contracts"]],
    ),
    "packaging": ([], [["tools.check_packaging"]]),
    "benchmark": (["benchmark"], [["tools.benchmark"]]),
    "screenshots": ([], [["tools.screenshots"]]),
}


def install_system_packages(job: str, arguments: list[str]) -> None:
    sys.path.insert(0, str(ROOT))
    from bpviz.ui import desktop

    libraries = dict(desktop.OFFSCREEN_LIBRARIES)
    if job in ("app", "benchmark", "screenshots"):
        libraries |= desktop.X11_LIBRARIES
    if job == "benchmark":
        libraries["libdoublefann.so.2"] = "libfann2"
    if job == "app" and arguments[:1] in (["list"], ["train"], ["trace"], ["study"], ["data"]):
        libraries = {}
    packages = desktop.missing_packages(libraries)
    if job in ("benchmark", "screenshots") and not shutil.which("Xvfb"):
        packages.append("xvfb")
    as_root = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get")
    if job == "test" and as_root and not Path("/usr/share/i18n/locales").exists():
        packages.append("locales")  # for one test, which anyone else may skip
    if not ENVIRONMENT.exists() and sys.platform == "linux":
        try:
            import ensurepip  # noqa: F401
        except ImportError:  # Debian ships it apart from Python
            packages.append("python3-venv")
    if not packages:
        return
    if not as_root:
        sys.exit(desktop.install_advice(packages))
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["update"], ["install", "-y", "--no-install-recommends", *packages]):
        subprocess.run(["apt-get", "-qq", *command], env=quiet, stdout=sys.stderr, check=True)


def install(extras: list[str]) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:12]
    stamps = [ENVIRONMENT / f"installed-{digest}-{name}" for name in ["app", *extras]]
    if all(stamp.exists() for stamp in stamps):
        return
    print("Setting up bpviz in .venv; this happens once.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    project = f".[{','.join(extras)}]" if extras else "."
    # The pinned versions have wheels only for the Pythons that they were tested on.
    pins = ["-c", "constraints.txt"] if sys.version_info < (3, 14) else []
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, *pins, "-e", project], cwd=ROOT, stdout=sys.stderr, check=True)
    # As pip does for a wheel, so that no launch has to.
    subprocess.run([PYTHON, "-m", "compileall", "-q", "bpviz"], cwd=ROOT, check=True)
    for stamp in stamps:
        stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("bpviz needs Python 3.11 or later.")
    job = arguments.pop(0) if arguments and arguments[0] in JOBS else "app"
    extras, modules = JOBS.get(job, ([], [["bpviz"]]))
    try:
        install_system_packages(job, arguments)
        install(extras)
        for module in modules:
            folder = None if job == "app" else ROOT
            subprocess.run([PYTHON, "-m", *module, *arguments], cwd=folder, check=True)
    except subprocess.CalledProcessError as failure:
        return failure.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
