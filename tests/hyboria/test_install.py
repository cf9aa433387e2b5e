"""`scripts/install`, as far as it goes with no download."""

import shutil
import subprocess
import sys

from tests.support.processes import ROOT

# This Python, which runs what `-c` gives it in the belief that it is 3.10.
OLD_PYTHON = f"""#!/bin/sh
exec "{sys.executable}" -c "import sys; sys.version_info = (3, 10, 14); $2"
"""


def test_too_old_a_python_is_refused_in_one_line_and_nothing_is_made(tmp_path):
    clone, programs = tmp_path / "a clone", tmp_path / "bin"
    (clone / "scripts").mkdir(parents=True)
    script = shutil.copy(ROOT / "scripts" / "install", clone / "scripts")
    programs.mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    (programs / "python3").write_text(OLD_PYTHON)
    (programs / "python3").chmod(0o755)

    done = subprocess.run([script], env={"PATH": str(programs)}, capture_output=True, text=True)

    advice = "hyboria: Python 3.11 or later is needed. Install it, or set PYTHON to its path.\n"
    assert (done.returncode, done.stderr) == (1, advice)
    assert not (clone / ".venv").exists()
