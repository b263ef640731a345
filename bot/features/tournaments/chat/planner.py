"""/tournament plan: setting a tournament up, and running it, with buttons alone.

The form is in the buttons, not the store: each carries the form that it leads to.
"""

from dataclasses import astuple, dataclass, replace

from bot.chat.buttons import Button, Style, rows
from bot.chat.context import Context
from bot.chat.entering import show_lobby
from bot.chat.refusals import unknown_words
from bot.chat.replies import Placement, Reply
from bot.core.groups import require_group
from bot.core.values import ContestSummary, Group, Order, State, Terms
from bot.features.tournaments.actions.running import read_present_tournament
from bot.features.tournaments.actions.starting import StartTournament
from bot.features.tournaments.chat.times import start_time
from bot.support.ids import short_id
from bot.wording.languages import _
from bot.wording.names import game_title, suits_name
from bot.wording.times import clock_for, length_text, short_day_text
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS

_TOURNAMENT, _RACE, _KNOCKOUT = range(3)
_LENGTHS = (15 * 60, 3600, 24 * 3600, 3 * 24 * 3600)
_NOW, _SATURDAY = 0, 6
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


@dataclass(frozen=True, slots=True)
class _Form:
    """The choices so far. Each field is a small number, written as one of `_DIGITS`."""

    mode: int = _TOURNAMENT
    variant: int = 0
    suits: int = 0
    length: int = 2
    day: int = _NOW
    """`_NOW`, or a weekday from Monday as 1."""
    hour: int = 19
    is_weekly: int = 0

    @property
    def text(self) -> str:
        return "".join(_DIGITS[value] for value in astuple(self))

    @classmethod
    def read(cls, text: str) -> "_Form | None":
        limits = (3, len(VARIANTS), len(SUIT_COUNTS), len(_LENGTHS), 8, 24, 2)
        if len(text) != len(limits) or not set(text) <= set(_DIGITS) or text[0] not in "012":
            return None
        values = [_DIGITS.index(digit) % limit for digit, limit in zip(text, limits, strict=True)]
        return cls(*values)

    def terms(self) -> Terms:
        return Terms(
            variant=list(VARIANTS)[self.variant],
            suits=SUIT_COUNTS[self.suits],
            scoring=Scoring.STANDARD,
            length=_LENGTHS[self.length],
            order=Order.TIME if self.mode == _RACE else Order.MOVES,
            race=self.mode == _RACE,
            knockout=self.mode == _KNOCKOUT,
        )

    @property
    def clock_time(self) -> str:
        return f"{self.hour:02}:00"

    def starts_at(self, group: Group, now: float) -> float | None:
        if self.day == _NOW:
            return None
        days_ahead = (self.day - group.local(now).isoweekday()) % 7
        return start_time(group, now, days_ahead, self.clock_time)


async def plan(context: Context) -> Reply:
    group = await require_group(context.tx, context.origin)
    words = context.text.split()
    form = _Form.read(words[0]) if words not in ([], ["more"]) else _Form()
    if words == ["weekly"]:
        form = _Form(day=_SATURDAY, is_weekly=1)
    if form is None or " ".join(words[1:]) not in ("", "start", *_DIGITS):
        raise unknown_words(context.text, "/tournament plan")
    if words[1:] == ["start"]:
        terms, starts_at = form.terms(), form.starts_at(group, context.now)
        is_weekly, local_start = bool(form.is_weekly), form.clock_time if starts_at else ""
        action = StartTournament(context.origin, terms, None, starts_at, is_weekly, local_start)
        return await context.act_slowly(action, show_lobby)
    present = await read_present_tournament(context.services.core, group)
    if words[:1] == ["more"] or (present and not words):
        return _show_controls(context, group, present)
    return _show_form(context, group, form)


def _show_form(context: Context, group: Group, form: _Form) -> Reply:
    suffixes = iter(_DIGITS)  # Discord refuses two buttons with the same data.

    def button(label: str, **changes: int) -> Button:
        """Make a button that changes the form, ticked if its first change is already made."""
        changed = replace(form, **changes)
        field = next(iter(changes))
        is_chosen = getattr(form, field) == changes[field]
        marked = f"✓ {label}" if is_chosen else label
        return context.button(marked, "tournament", f"plan {changed.text} {next(suffixes)}")

    terms, starts_at = form.terms(), form.starts_at(group, context.now)
    variant = VARIANTS[terms.variant]
    modes = (_("Tournament"), _("Race"), _("Knockout"))
    next_day = form.day % 7 + 1 if starts_at else group.local(context.now).isoweekday()
    when = [button(_("Now"), day=_NOW)]
    if starts_at:
        when += [
            button(short_day_text(group.today(starts_at)) + " ▸", day=next_day),
            button("−1:00", hour=(form.hour - 1) % 24),
            button("+1:00", hour=(form.hour + 1) % 24),
        ]
    else:
        when.append(button(_("Later…"), day=next_day))
    weekly = "✓ " + _("Weekly") if form.is_weekly else _("Weekly")
    start = context.button(_("Start"), "tournament", f"plan {form.text} start", style=Style.PRIMARY)
    more = context.button(_("More…"), "tournament", "plan more")
    keyboard = (
        tuple(
            button(label, mode=mode, length=1 if mode == _RACE else 2)
            for mode, label in enumerate(modes)
        ),
        (
            *(button(suits_name(count), suits=at) for at, count in enumerate(SUIT_COUNTS)),
            button(f"{variant.short_name} ▸", variant=(form.variant + 1) % len(VARIANTS)),
        ),
        tuple(button(length_text(seconds), length=at) for at, seconds in enumerate(_LENGTHS)),
        tuple(when),
        (button(weekly, is_weekly=1 - form.is_weekly), more, start),
    )
    game = game_title(variant, terms.suits)
    lines = [f"{modes[form.mode]} · {game} · {length_text(terms.length)}"]
    if starts_at:
        time = clock_for(context.chat.platform, group.zone)(starts_at)
        lines.append(_("Starts {time}.").format(time=time))
    if form.is_weekly:
        lines.append(_("It repeats every week."))
    return Reply("\n".join(lines), buttons=keyboard, placement=Placement.IN_PLACE, is_personal=True)


def _show_controls(context: Context, group: Group, present: ContestSummary | None) -> Reply:
    def button(label: str, words: str) -> Button:
        return context.button(label, "tournament", words)

    buttons = []
    if present and present.state is State.RUNNING:
        buttons += [
            button(f"+{length_text(3600)}", "extend 1h"),
            button(f"+{length_text(24 * 3600)}", "extend 1d"),
            button(_("End it now"), "end"),
        ]
    elif present:
        buttons.append(button(_("Call it off"), "cancel"))
    if group.weekly:
        buttons.append(button(_("Stop repeating"), "repeat off"))
    elif present:
        buttons.append(button(_("Weekly"), "repeat on"))
    code = context.player.link_code
    if code and not code.startswith(short_id(group.key)):
        buttons.append(button(_("Link with my other group"), f"link {code}"))
    else:
        buttons.append(button(_("Link another group"), "link"))
    if group.partners:
        buttons.append(button(_("Unlink"), "unlink"))
    buttons.append(button(_("Plan another"), f"plan {_Form().text}"))
    text = context.wording.contest_title(present) if present else _("What would you like?")
    return Reply(text, buttons=rows(buttons, 2), placement=Placement.IN_PLACE, is_personal=True)
