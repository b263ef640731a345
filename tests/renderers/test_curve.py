from io import BytesIO

from PIL import Image

from engine.coaching import Point, Review
from renderers.curve import Legend, render_curve
from renderers.theme import LIGHT


def test_a_choice_and_the_luck_that_made_up_for_it_both_show():
    points = (Point(0.9, 0.9), Point(0.1, 0.9), Point(0.9, 0.9))
    review = Review(0.9, points, luck=0.8, cost=0.8, accuracy=0.5, mistakes=())
    picture = Image.open(BytesIO(render_curve(review, Legend()))).convert("RGB")
    row = [picture.getpixel((x, picture.height * 2 // 5)) for x in range(picture.width)]
    assert row.count(LIGHT.last) > row.count(LIGHT.hint) >= 4
