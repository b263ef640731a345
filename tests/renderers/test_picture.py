import random
from dataclasses import replace
from functools import cache
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageSequence

from engine.cards import Suit, card_code, whole_run
from engine.game import Game
from engine.moves import DEAL, Move
from engine.scoring import Scoring
from engine.seeds import full_deck
from engine.variants import GIGANTIC, SPIDER, VARIANTS
from renderers import animation, artwork, png
from renderers.labels import Labels
from renderers.layout import UPRIGHT, WIDE, lay_out
from renderers.picture import draw_table, render_png
from renderers.text import text_grid, text_list
from renderers.theme import LIGHT, THEMES, palette_of, theme_named
from tests.support.tables import nearly_won, played, table, won_game

PHONE = 360


def with_columns(variant, *lengths):
    deck = full_deck(variant, 4)
    random.Random(1).shuffle(deck)
    lengths = [*lengths, *[1] * (variant.columns - len(lengths))]
    piles = tuple(tuple(deck.pop() for _ in range(length)) for length in lengths)
    return replace(Game.new(variant, 4, "a").view(), face_up=piles)


def on_a_phone(picture, box=(PHONE, 9999)):
    """Shrunk, through JPEG, without colour, and blown up again to the size that it had."""
    small, jpeg = picture.convert("RGB"), BytesIO()
    small.thumbnail(box, Image.Resampling.LANCZOS)
    small.save(jpeg, "JPEG", quality=70)
    return Image.open(jpeg).convert("L").resize(picture.size, Image.Resampling.BICUBIC)


def in_a_preview(picture):
    """At about the size of Discord's on a desktop."""
    return on_a_phone(picture, (550, 350))


@cache
def card_faces(theme, size, step, box):
    """Every card on each paper, and its grey pixels within the box."""
    faces = [
        (card, artwork.card_top(theme, card, size, step, paper, False))
        for suit in Suit
        for card in whole_run(suit)
        for paper in (theme.paper, theme.stuck)
    ]
    pixels = np.array([face.convert("L").crop(box) for _card, face in faces], np.int32)
    return [card for card, _face in faces], pixels


def misread(view, degrade=on_a_phone, theme=LIGHT, shape=UPRIGHT):
    """The cards that look more like some other card than like themselves."""
    seen = degrade(draw_table(view, theme=theme, shape=shape))
    layout, wrong = lay_out(view, shape), []
    for lane in layout.lanes:
        box = (3, 5, layout.card[0] - 3, lane.step)
        cards, faces = card_faces(theme, layout.card, lane.step, box)
        for index in lane.cards:
            x, y = lane.x, lane.y(index)
            patch = np.asarray(seen.crop((x + box[0], y + box[1], x + box[2], y + box[3])))
            read = cards[np.square(faces - patch).sum(axis=(1, 2)).argmin()]
            if read != view.face_up[lane.column][index]:
                wrong.append(card_code(view.face_up[lane.column][index]))
    return wrong


@pytest.mark.parametrize(
    "view",
    [with_columns(SPIDER, 35, 20), with_columns(GIGANTIC, 35, 25), with_columns(GIGANTIC, 60)],
    ids=["ten columns", "thirteen columns", "a column in two lanes"],
)
def test_every_card_is_told_apart_at_phone_width_in_greyscale_after_jpeg(view):
    assert misread(view) == []
    layout = lay_out(view)
    smallest = min(artwork.index_height(layout.card[0], lane.step) for lane in layout.lanes)
    assert smallest * PHONE / layout.size[0] >= 8


@pytest.mark.parametrize("four_colours", [True, False])
@pytest.mark.parametrize("name", THEMES)
def test_suits_differ_in_greyscale_in_every_theme_and_deck(name, four_colours):
    theme = theme_named(name, four_colours=four_colours)
    assert misread(with_columns(SPIDER, 35, 10), theme=theme) == []
    assert len(palette_of(theme).index) < 256, "a replay needs one more, for clear pixels"


@pytest.mark.parametrize("variant", [SPIDER, GIGANTIC])
@pytest.mark.parametrize("degrade", [on_a_phone, in_a_preview])
def test_the_wide_shape_is_readable_in_a_low_preview_too(variant, degrade):
    assert misread(with_columns(variant, 35, 22), degrade, shape=WIDE) == []
    width, height = lay_out(Game.new(variant, 4, "a").view(), WIDE).size
    assert width > height


def test_a_replay_shows_each_position_exactly_and_skips_some_to_fit(monkeypatch):
    start, actions = won_game().restart(), won_game().actions()
    views = [played(start, actions[:count]).view() for count in range(12)]
    gif = animation.render_gif(views)
    frames = ImageSequence.Iterator(Image.open(BytesIO(gif)))
    for frame, view in zip(frames, views, strict=True):
        table = draw_table(view, shape=replace(UPRIGHT, heights=(frame.height,)))
        assert frame.convert("RGB").tobytes() == table.convert("RGB").tobytes()
    monkeypatch.setattr(animation, "MAX_BYTES", len(gif) - 1)
    assert Image.open(BytesIO(animation.render_gif(views))).n_frames == 7


def test_that_reading_fails_on_a_picture_that_is_too_small():
    def thumbnail(picture):
        return picture.convert("L").reduce(12).resize(picture.size)

    assert misread(with_columns(SPIDER, 35), thumbnail)


@pytest.mark.parametrize(
    "view",
    [Game.new(variant, 4, "a").play(DEAL).view() for variant in VARIANTS.values()]
    + [with_columns(GIGANTIC, *[16] * 13), with_columns(GIGANTIC, 196)]
    + [replace(with_columns(GIGANTIC, 35), face_down=(150,) + (0,) * 12)],
)
def test_any_table_fits_the_limits(view):
    data, layout = render_png(view), lay_out(view)
    assert len(data) < 100_000
    assert all(len(render_png(view, theme=t, shape=WIDE)) < 100_000 for t in THEMES.values())
    assert all(len(render_png(view, theme=theme)) < 100_000 for theme in THEMES.values())
    assert max(Image.open(BytesIO(data)).size) <= 1280
    assert all(layout.bottom(lane) <= layout.size[1] for lane in layout.lanes)


@pytest.mark.parametrize("limit", [png.MAX_BYTES, 1])
def test_the_png_decodes_to_the_same_pixels(monkeypatch, limit):
    monkeypatch.setattr(png, "MAX_BYTES", limit)
    picture = draw_table(with_columns(SPIDER, 9))
    data = png.encode_png(picture)
    Image.open(BytesIO(data)).verify()
    assert Image.open(BytesIO(data)).convert("RGB").tobytes() == picture.convert("RGB").tobytes()


def papers(view, column, **options):
    """The commonest colour of each face-up card."""
    picture, layout = draw_table(view, **options).convert("RGB"), lay_out(view)
    lane = layout.lanes[column]
    boxes = [(lane.x, lane.y(i), lane.x + layout.card[0], lane.y(i + 1)) for i in lane.cards]
    colours = [max(picture.crop(box).getcolors())[1] for box in boxes]
    names = ("paper", "stuck", "fresh", "hinted")
    return [
        min(
            names,
            key=lambda name: sum(abs(a - b) for a, b in zip(getattr(LIGHT, name), c, strict=True)),
        )
        for c in colours
    ]


def test_the_movable_part_the_last_move_and_a_hint_are_marked():
    game = table("9H 8S 7S", "2H | 6S", "7D")
    assert papers(game.view(), 0) == ["stuck", "paper", "paper"]
    moved = game.play(Move(1, 0, 1)).view()
    assert papers(moved, 0) == ["stuck", "paper", "paper", "fresh"]
    assert papers(moved, 0, hint=Move(0, 2, 1))[-1] == "hinted"
    assert papers(moved, 2, hint=Move(0, 2, 1)) == ["hinted"]


@pytest.mark.parametrize("change", [{"moves": 1}, {"score": 1}, {"stock": 1}, {"removed": (0,)}])
def test_the_picture_shows_each_figure(change):
    view = table().view()
    assert render_png(replace(view, **change)) != render_png(view)


def test_the_text_boards():
    view = table("2H 2H | TS 9H", "").view()
    assert [line[:11] for line in text_grid(view).splitlines()[:5]] == [
        "  1   2   3",
        " ##  --  KC",
        " ##",
        "10S",
        " 9H",
    ]
    assert text_list(view).splitlines()[1:3] == ["1: (2 down) 10S 9H", "2: empty"]


@pytest.mark.parametrize("shape", [UPRIGHT, WIDE])
def test_the_picture_keeps_one_size(shape):
    views = [with_columns(SPIDER, length) for length in (1, 14, 27, 35)] + [won_game().view()]
    assert len({lay_out(view, shape).size for view in views}) == 1


def test_a_win_with_its_runs_still_on_the_table_gets_the_banner():
    view = nearly_won(Scoring.SUN).play(Move(1, 0, 1)).view()
    assert (view.won, any(view.face_up)) == (True, True)
    assert render_png(view) != render_png(view, labels=Labels(won="Bravo"))
