"""Build the site. Sphinx cannot see a change to the library, so every build starts afresh."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rocdisc._book.course import COURSE, require
from rocdisc._book.delivery import Delivery

_MOST_JOBS = 4  # each runs a kernel of a few hundred MB


def run_sphinx(source: Path, work: Path) -> None:
    """Build into work/html, as `jupyter-book build -W` does but in parallel."""
    from jupyter_book.sphinx import build_sphinx

    result = build_sphinx(
        source,
        work / "html",
        doctreedir=work / "doctrees",
        path_config=source / "_config.yml",
        noconfig=True,
        confoverrides={
            "external_toc_path": (source / "_toc.yml").as_posix(),
            "latex_individualpages": False,
        },
        warningiserror=True,
        keep_going=True,
        jobs=min(_MOST_JOBS, os.cpu_count() or 1),
    )
    sys.exit(1 if result else 0)


def build_site(out: Path, source: Path = COURSE) -> list[str]:
    """Build the site and deliver it. Return the files that the user changed, which are kept."""
    require("book", "jupyter_book")
    delivery = Delivery(out)
    if "index.html" not in delivery.written and delivery.is_users("index.html"):
        raise ValueError(
            f"{out} holds an index.html that `rocdisc book` did not write. "
            "Move it away, or name another folder with --out."
        )
    out.mkdir(parents=True, exist_ok=True)  # a folder that cannot be made fails before the wait
    with tempfile.TemporaryDirectory() as work:
        # One thread for each kernel, or those that run side by side fight over the cores.
        environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-m", __name__, str(source), work]
        if subprocess.run(command, env=environment, check=False).returncode:
            raise ValueError(f"The build failed, as shown above. {out} is unchanged.")
        built = Path(work, "html")
        paths = [path for path in sorted(built.rglob("*")) if path.is_file()]
        return delivery.send({p.relative_to(built).as_posix(): p.read_bytes() for p in paths})


if __name__ == "__main__":
    run_sphinx(*map(Path, sys.argv[1:]))
