"""The names of the releases. Each check has its own process, since using one changes classes."""

import re
import subprocess
import sys
from pathlib import Path

from bot.old_names.table import MOVED
from tests.support.process import environment
from tests.support.tables import ROOT, shared_file

HERE = Path(__file__).parent


def run(script, folder):
    command = [sys.executable, script]
    done = subprocess.run(
        command, cwd=folder, env=environment(folder), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_released_name_imports_and_takes_the_same_calls(tmp_path):
    report = run(shared_file("released/check_names.py"), tmp_path)
    assert re.fullmatch(r"(\d+)/\1 released names hold\n", report)


def test_every_name_in_the_table_leads_somewhere(tmp_path):
    script = tmp_path / "import_all.py"
    script.write_text(
        "".join(f"from {module} import *\n" for module in MOVED) + "print(len(dir()))"
    )
    assert int(run(script, tmp_path)) > 400


def test_a_program_written_for_the_first_release_still_runs(tmp_path):
    assert run(HERE / "program_857543b.py", tmp_path) == "It all worked.\n"


def test_our_own_code_names_no_module_that_has_gone():
    gone = [
        name for name in MOVED if not (ROOT / name.replace(".", "/")).with_suffix(".py").exists()
    ]
    gone = [name for name in gone if not (ROOT / name.replace(".", "/") / "__init__.py").exists()]
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, gone))})\b")
    files = [
        file
        for folder in ("bot", "benchmarks", "docs", "tests")
        for file in (ROOT / folder).rglob("*.py")
        if "old_names" not in file.parts
    ]
    assert len(files) > 200
    assert {
        file.name: found for file in files if (found := pattern.findall(file.read_text()))
    } == {}
