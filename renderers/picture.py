"""The table as a PNG."""

from PIL import Image, ImageDraw

from engine.cards import KING, RUN_LENGTH, make_card, run_length
from engine.moves import Action, Collect, Deal, Move
from engine.view import View
from renderers import sprites
from renderers.artwork import CORNER
from renderers.labels import ENGLISH, Labels
from renderers.layout import (
    BAR,
    CARDS_TOP,
    NUMBER_HEIGHT,
    NUMBERS_TOP,
    UPRIGHT,
    Lane,
    Shape,
    lay_out,
)
from renderers.png import encode_png
from renderers.theme import LIGHT, Colour, Theme, palette_of


def render_png(
    view: View,
    *,
    hint: Action | None = None,
    labels: Labels = ENGLISH,
    theme: Theme = LIGHT,
    shape: Shape = UPRIGHT,
) -> bytes:
    return encode_png(draw_table(view, hint=hint, labels=labels, theme=theme, shape=shape))


def draw_table(
    view: View,
    *,
    hint: Action | None = None,
    labels: Labels = ENGLISH,
    theme: Theme = LIGHT,
    shape: Shape = UPRIGHT,
) -> Image.Image:
    return _Painter(view, hint, labels, theme, shape).paint()


class _Painter:
    def __init__(
        self, view: View, hint: Action | None, labels: Labels, theme: Theme, shape: Shape
    ) -> None:
        self.view, self.hint, self.labels, self.theme = view, hint, labels, theme
        self.layout = lay_out(view, shape)
        self.index = palette_of(theme).index
        self.image = palette_of(theme).canvas(self.layout.size, theme.felt)
        self.draw = ImageDraw.Draw(self.image)
        # A hint takes the place of the last move's marks: two arrows would be one too many.
        self.marked = hint or view.last
        self.mark = theme.hint if hint else theme.last

    def paint(self) -> Image.Image:
        self.status_bar()
        if self.view.won and not any(self.view.face_up):
            self.victory()
            return self.image
        for lane in self.layout.lanes:
            self.cards(lane)
            self.numbers(lane)
        if isinstance(self.marked, Move):
            self.arrow(self.marked)
        if self.view.won:
            self.banner()
        return self.image

    def banner(self) -> None:
        """For a win whose runs are still on the table."""
        theme, (width, height) = self.theme, self.layout.size
        top = height // 2 - 40
        self.draw.rectangle((0, top - 6, width, top + 156), self.index[theme.last])
        self.draw.rectangle((0, top, width, top + 150), self.index[theme.felt])
        self.text(self.labels.won, (width // 2, top + 14), 90, width - 80, theme.felt, theme.last)

    def victory(self) -> None:
        """The King of each completed run, under the good news."""
        theme, (width, height), runs = self.theme, self.layout.size, self.view.removed
        top = (height + BAR) // 2 - 190
        self.text(self.labels.won, (width // 2, top), 90, width - 80, theme.felt, theme.last)
        size, pitch = (100, 140), min(110, (width - 140) // max(len(runs) - 1, 1))
        left = (width - size[0] - pitch * (len(runs) - 1)) // 2
        for place, suit in enumerate(runs):
            arch = round(40 * (2 * place / max(len(runs) - 1, 1) - 1) ** 2)
            king = sprites.face(theme, make_card(KING, suit), size, 50, theme.paper, False)
            mask = sprites.outline(size, size[1], False)
            self.image.paste(king, (left + place * pitch, top + 170 + arch), mask)

    def text(
        self,
        words: str,
        top_centre: tuple[int, int],
        height: int,
        widest: int,
        ground: Colour,
        ink: Colour,
    ) -> None:
        sprite = sprites.text(self.theme, words, height, widest, ground, ink)
        self.image.paste(sprite, (top_centre[0] - sprite.width // 2, top_centre[1]))

    def status_bar(self) -> None:
        theme, cell = self.theme, self.layout.size[0] // 4
        self.draw.rectangle((0, 0, self.layout.size[0], BAR - 1), self.index[theme.bar])
        for place, (label, value) in enumerate(self.labels.status(self.view)):
            centre = place * cell + cell // 2
            self.text(value, (centre, 33), 32, cell - 24, theme.bar, theme.text)
            self.text(label, (centre, 4), 21, cell - 24, theme.bar, theme.faint)
        size = (30, 42)
        for deal in range(min(self.view.deals_left, 5)):
            back, mask = sprites.back(theme, size, size[1]), sprites.outline(size, size[1], False)
            self.image.paste(back, (cell // 2 - 104 + deal * 11, 36), mask)
        if isinstance(self.marked, Deal):
            self.frame((4, 1, cell - 4, BAR - 2), self.mark, 4)

    def cards(self, lane: Lane) -> None:
        theme, size, pile = self.theme, self.layout.card, self.view.face_up[lane.column]
        for row in range(lane.backs):
            self.image.paste(
                sprites.back(theme, size, lane.back_step + CORNER),
                (lane.x, CARDS_TOP + row * lane.back_step),
                sprites.outline(size, lane.back_step + CORNER, False),
            )
        movable, hinted = run_length(pile), self.hinted_cards(lane.column)
        fresh = self.view.fresh[lane.column] if self.view.fresh and not self.hint else 0
        for index in lane.cards:
            depth = len(pile) - index
            paper = theme.paper if depth <= movable else theme.stuck
            paper = theme.hinted if depth <= hinted else theme.fresh if depth <= fresh else paper
            joined = index > lane.cards.start and pile[index - 1] - pile[index] == 1
            make = sprites.face if depth == 1 else sprites.strip
            sprite = make(theme, pile[index], size, lane.step, paper, joined)
            mask = sprites.outline(size, sprite.height, joined)
            self.image.paste(sprite, (lane.x, lane.y(index)), mask)

        right, bottom = lane.x + size[0] - 1, self.layout.bottom(lane) - 1
        if hinted and lane.cards.stop == len(pile):
            top = lane.y(max(len(pile) - hinted, lane.cards.start))
            self.frame((lane.x - 4, top - 2, right + 4, bottom + 2), theme.hint, 5)
        elif not pile:
            self.frame((lane.x, CARDS_TOP, right, bottom), theme.faint, 2)

    def hinted_cards(self, column: int) -> int:
        if isinstance(self.hint, Move):
            return {self.hint.source: self.hint.count, self.hint.target: 1}.get(column, 0)
        return RUN_LENGTH if self.hint == Collect(column) else 0

    def numbers(self, lane: Lane) -> None:
        """Above the column, and again at the free end, where the player is looking."""
        theme, width = self.theme, self.layout.card[0]
        move, centre = self.marked, lane.x + width // 2
        is_marked = isinstance(move, Move) and lane.column in (move.source, move.target)
        number = str(lane.column + 1)
        goes_on = lane.cards.stop < len(self.view.face_up[lane.column])
        places = [(NUMBERS_TOP, "…" + number if lane.cards.start else number)]
        foot = self.layout.bottom(lane) + 4
        if goes_on:
            places.append((lane.y(lane.cards.stop) + CORNER + 2, number + "…"))
        elif lane.cards and foot + NUMBER_HEIGHT <= self.layout.size[1]:
            places.append((foot, number))
        for top, words in places:
            ground, ink = theme.felt, theme.text if top == NUMBERS_TOP else theme.faint
            half = min(width // 2, 32)
            if is_marked:
                ground, ink = self.mark, theme.edge
                box = (centre - half, top, centre + half, top + NUMBER_HEIGHT - 1)
                self.draw.rounded_rectangle(box, CORNER, self.index[ground])
            self.text(words, (centre, top + 1), 27, 2 * half - 12, ground, ink)

    def arrow(self, move: Move) -> None:
        centres = {lane.column: lane.x + self.layout.card[0] // 2 for lane in self.layout.lanes}
        start, end, y = centres[move.source], centres[move.target], BAR + 6
        colour = self.index[self.mark]
        self.draw.line(
            [(start, NUMBERS_TOP), (start, y), (end, y), (end, y + 8)], colour, 5, "curve"
        )
        self.draw.polygon([(end - 13, y + 6), (end + 13, y + 6), (end, NUMBERS_TOP - 1)], colour)

    def frame(self, box: tuple[int, int, int, int], colour: Colour, width: int) -> None:
        self.draw.rounded_rectangle(box, CORNER + 2, outline=self.index[colour], width=width)
