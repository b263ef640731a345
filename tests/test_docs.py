import re
import subprocess
import sys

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
