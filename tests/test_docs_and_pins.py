import re
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from tests.support.process import environment
from tests.support.tables import ROOT


def test_the_library_example_prints_what_the_page_says(tmp_path):
    page = (ROOT / "docs/library.md").read_text()
    program, output = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment(tmp_path), text=True
    )
    assert printed == output
    assert (tmp_path / "table.png").read_bytes().startswith(b"\x89PNG")


def test_every_file_that_the_docs_name_exists():
    named = [
        path
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for path in re.findall(
            r"`((?:bot|engine|renderers|tests)/[a-z_/.0-9-]+)`", page.read_text()
        )
    ]
    assert len(named) > 10
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_an_intel_mac_is_pinned_to_a_numba_that_has_a_wheel_for_it():
    intel_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    pins = map(Requirement, (ROOT / "requirements.txt").read_text().splitlines())
    (numba,) = [pin for pin in pins if pin.name == "numba" and pin.marker.evaluate(intel_mac)]
    assert str(numba.specifier).startswith("==0.62.")


@pytest.mark.long
def test_every_benchmark_and_training_command_still_imports():
    files = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("training/*.py")]
    # A bare baseline starts serving as soon as it is imported.
    modules = [f"{file.parent.name}.{file.stem}" for file in files if "bare_" not in file.stem]
    assert len(modules) > 20
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, check=True)
