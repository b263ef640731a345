"""A tournament's messages in its groups."""

from dataclasses import replace

from bot.chat.buttons import Button, Keyboard, Style, rows
from bot.chat.contest_messages import STANDINGS_PAGE, ContestMessages
from bot.chat.podiums import best_game_button, best_rows, podium
from bot.chat.replies import Picture, Reply
from bot.core.contest_reads import read_contest, read_par, read_standings
from bot.core.values import Entry, Page, Row, State, Venue
from bot.features.tournaments.rules.kinds import MAX_KNOCKOUT_ENTRANTS, byes_of, champion_of, pairs
from bot.wording.contests import (
    proof_text,
    result_text,
    row_lines,
    row_text,
    rows_with_distinct_names,
)
from bot.wording.languages import N_, _
from bot.wording.names import moves_name
from bot.wording.people import distinct_names
from bot.wording.quoting import plain
from engine.variants import VARIANTS
from renderers.bars import Bar, render_bars
from renderers.bracket import render_bracket


class TournamentMessages(ContestMessages):
    start_label = N_("Start now")

    @property
    def is_regular(self) -> bool:
        return self.contest.is_weekly

    def buttons(self) -> tuple[Button, ...]:
        buttons = super().buttons()
        if self.contest.state is State.LOBBY:
            buttons += (Button(_(self.start_label), "tournament", f"go {self.contest.id}"),)
        return (*buttons, _more_button()) if buttons else ()

    async def update_post(self, venue: Venue) -> None:
        await super().update_post(venue)
        if self.contest.state is State.CLOSED and (closing := await self.closing_post()):
            await self.post(venue, replace(closing, quiet=self.is_night))

    async def closing_post(self) -> Reply | None:
        """Announce the result; None if nobody moved, which the standings say well enough."""
        contest = self.contest
        best = await best_rows(self.services, contest)
        if not best:
            return None
        lines = [f"🏁 {self.title}", *(row_text(contest, row) for row in best)]
        if not contest.friendly and not any(row.entry.qualifies_for_podium for row in best):
            lines.append(_("Nobody completed a run or turned ten cards, so it is not rated."))
        elif not contest.friendly and not all(row.entry.rating for row in best):
            lines.append(_("Contests that members start move each rating once a day."))
        lines.append("")
        if par := await read_par(self.services.core, contest.id):
            lines.append(_("Par: {moves}").format(moves=moves_name(par)))
        text = "\n".join([*lines, proof_text(contest)])
        return Reply(text, podium(self.services, contest, best), self.closing_buttons(contest.id))

    def closing_buttons(self, played_id: str) -> Keyboard:
        words = f"rematch {self.contest.id}"
        again = Button(_("Rematch"), "tournament", words, style=Style.PRIMARY)
        return ((again, best_game_button(played_id), _more_button()),)


class RaceMessages(TournamentMessages):
    start_label = N_("Start the race")

    def buttons(self) -> tuple[Button, ...]:
        buttons, contest = super().buttons(), self.contest
        if contest.state is State.LOBBY and not contest.is_scheduled:
            return buttons[0], Button(_("Ready"), "tournament", f"ready {contest.id}"), *buttons[1:]
        return buttons

    async def standings(self, page: Page[Entry] | None = None) -> Reply:
        """Once it has started, add a picture of how far each racer has got. It shows no card."""
        page = page or await read_standings(self.services.core, self.contest, STANDINGS_PAGE)
        reply = await super().standings(page)
        if self.contest.state in (State.LOBBY, State.CANCELLED) or not page.rows:
            return reply
        bars = list(map(self._bar, rows_with_distinct_names(page.rows)))
        alt_text = "\n".join(row_lines(self.contest, page.rows))
        return replace(reply, attachment=Picture(render_bars(self.title, bars), alt_text))

    def _bar(self, row: Row[Entry]) -> Bar:
        entry = row.entry
        share = entry.progress(VARIANTS[self.contest.terms.variant])
        has_place = entry.has_won or (self.contest.is_revealed and entry.is_placed)
        return Bar(entry.name, share, result_text(self.contest, entry), row.place * has_place)


class KnockoutMessages(TournamentMessages):
    async def update_post(self, venue: Venue) -> None:
        is_drawing_lots = self.contest.state is State.RUNNING and not self.contest.rounds
        if not is_drawing_lots:
            await super().update_post(venue)

    async def closing_post(self) -> Reply | None:
        if not self.contest.rounds:
            return await super().closing_post()
        buttons = self.closing_buttons(self.contest.rounds[-1].contest)
        return replace(await self.standings(), buttons=buttons)

    async def standings(self, page: Page[Entry] | None = None) -> Reply:
        """Once lots are drawn, show the bracket and the present round."""
        core, knockout = self.services.core, self.contest
        if not knockout.rounds:
            return await super().standings(page)
        entrants = await read_standings(core, knockout, MAX_KNOCKOUT_ENTRANTS)
        names = distinct_names({row.key: row.entry.name for row in entrants.rows})
        last = knockout.rounds[-1]
        present = await read_contest(core, last.contest) or knockout
        numbered = _("Round {number}").format(number=len(knockout.rounds))
        title = f"{self.title} · " + (_("Final") if len(last.players) == 2 else numbered)
        columns = [[names.get(key, "") for key in round_.players] for round_ in knockout.rounds]
        if champion := names.get(champion_of(knockout)):
            while len(columns[-1]) > 1:  # They may have had nobody left to play.
                names_left = pairs(columns[-1])
                columns.append([champion if champion in pair else "" for pair in names_left])
            status = "👑 " + _("{name} wins the knockout!").format(name=plain(champion))
            listed = row_lines(present, (await read_standings(core, present, STANDINGS_PAGE)).rows)
        else:
            status = self.status(knockout if knockout.state is State.CANCELLED else present)
            playing = [pair for pair in pairs(last.players) if all(pair)]  # A bye is an empty key.
            listed = [" ⚔️ ".join(plain(names.get(key, "")) for key in pair) for pair in playing]
            if knockout.is_on:
                byes = [plain(names.get(key, "")) for key in byes_of(last)]
                listed += [_("{name} has a bye.").format(name=name) for name in byes]
        text = "\n".join([f"🏆 {title}", status, "", *listed])
        picture = Picture(render_bracket(title, columns), text)
        return Reply(f"{text}\n\n{proof_text(present)}", picture, rows(self.buttons(), 2))


def _more_button() -> Button:
    return Button(_("More…"), "tournament", "plan")
