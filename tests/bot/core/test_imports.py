import subprocess
import sys

from tests.support.tables import ROOT


def test_importing_the_play_layer_loads_no_picture_catalogue_or_chat():
    check = "import sys, bot.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).split()
    assert "bot.play" in loaded
    heavy = ("PIL", "babel", "numba", "renderers", "bot.wording", "bot.chat", "telegram", "discord")
    assert [name for name in loaded if name.startswith(heavy)] == []
