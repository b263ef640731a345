from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderers.podium import Finisher, render_podium


@pytest.mark.parametrize("name", ["山田", "سلمى", "🕷"])
def test_a_name_that_the_font_lacks_still_shows_on_the_podium(name):
    named, blank = (
        Image.open(BytesIO(render_podium("", [Finisher(1, n, "")]))) for n in (name, "")
    )
    assert ImageChops.difference(named.convert("RGB"), blank.convert("RGB")).getbbox()
