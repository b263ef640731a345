"""Help from the visible cards alone: hints, the chance to win, and finishing an open game."""

import asyncio
from functools import partial

from bot.core.actions import Finish, FollowPlan, Hint, LookForFinish
from bot.core.loaded_game import LoadedGame
from bot.core.moves import consequences, play_steps
from bot.core.outcomes import Event, Finished, Hinted, Moved, Outcome, Played
from bot.core.refusals import Reason
from bot.core.searches import Search, in_worker, search_game
from bot.core.services import PlayServices
from bot.core.snapshots import Permit, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.players.fairness import counts, note_hint
from bot.workers import searches
from bot.workers.pool import Urgency, WorkError, Workers
from engine.coaching import Advice
from engine.errors import RefusalError
from engine.hints import make_plan, reason_for
from engine.lines import Line, Solution, Verdict, read_line, until_news
from engine.rules import cards_taken
from engine.tactics.finishing import plain_finish
from engine.tactics.merits import no_moves_left
from engine.view import View

_MOST_PLANS = 3
_QUICK_LOOK_SECONDS = 0.25
_FINISH_SECONDS = 3
_FINISH_BEAM = 256


async def give_hint(
    tx: PlayerTransaction, game: LoadedGame, _action: Hint
) -> Hinted | Search[Hinted]:
    """Give the rest of the present plan, or find one. Keeping to a plan stops hints looping."""
    game.require(Permit.HINT)
    saved = game.saved
    own_task = game.rules.hint_task(saved)
    if game.rules.has_deals and no_moves_left(saved.view()):
        return Hinted(game.snapshot(), plan=(), reason=None)
    wants_another = bool(saved.plan) and saved.hinted_at == saved.revision and not own_task
    if saved.plan and not wants_another:
        if own_task or not game.permits(Permit.CHANCE):
            return await _keep_advice([], tx, game, Advice(saved.planned()))
        rest = partial(_with_chance, tx.services.workers, saved.view(), saved.planned())
        return search_game(game, rest, partial(_keep_advice, []), is_light=True)
    if own_task:
        return search_game(game, in_worker(tx, own_task), partial(_keep_advice, []))
    offered = [*saved.other_plans, saved.plan] if wants_another else []
    work = partial(_ask_the_coach, tx.services.workers, saved.game.position.view(), offered)
    return search_game(game, work, partial(_keep_advice, offered), is_light=True)


async def chance_to_win(services: PlayServices, game: Snapshot) -> float | None:
    """Ask the coach for the chance. None if the game does not permit it, or no worker is free."""
    if Permit.CHANCE not in game.allowed:
        return None
    return await _chance_of(services.workers, game.view)


async def follow_plan(tx: PlayerTransaction, game: LoadedGame, _action: FollowPlan) -> Played:
    game.require(Permit.HINT)
    if not game.saved.plan:
        raise game.refused(Reason.NO_LINE)
    return await play_steps(tx, game, game.saved.planned())


async def look_for_finish(
    tx: PlayerTransaction, game: LoadedGame, _action: LookForFinish
) -> Search[Outcome | None] | None:
    if not game.permits(Permit.FINISH):
        return None
    task = partial(searches.solve, game.saved.game.position, _QUICK_LOOK_SECONDS, for_score=False)
    work = partial(tx.services.workers.run, task, Urgency.QUICK)
    return search_game(game, work, _note_finishable, is_light=True)


async def finish_game(
    tx: PlayerTransaction, game: LoadedGame, _action: Finish
) -> Finished | Search[Finished]:
    game.require(Permit.FINISH)
    if line := plain_finish(game.saved.game.position):
        return await _play_out(tx, game, line, Verdict.WON)
    task = partial(searches.solve, game.saved.game.position, _FINISH_SECONDS, _FINISH_BEAM)
    return search_game(game, in_worker(tx, task), _play_solution)


async def _chance_of(workers: Workers, view: View) -> float | None:
    try:
        return await workers.run(partial(searches.chance, view), Urgency.QUICK)
    except WorkError:
        return None


async def _with_chance(workers: Workers, view: View, plan: Line) -> Advice:
    return Advice(plan, await _chance_of(workers, view))


async def _ask_the_coach(workers: Workers, view: View, offered: list[str]) -> Advice:
    """The best plan unlike those offered, or when they have run out, the best of all again."""
    unlike = list(map(read_line, offered))
    try:
        if 0 < len(unlike) < _MOST_PLANS:
            other = await workers.run(partial(searches.advise, view, unlike), Urgency.QUICK)
            if other.plan:
                return other
        return await workers.run(partial(searches.advise, view), Urgency.QUICK)
    except WorkError:
        return Advice(await asyncio.to_thread(make_plan, view))  # Weaker, but it needs no worker.


async def _keep_advice(
    offered: list[str], tx: PlayerTransaction, game: LoadedGame, found: Advice
) -> Hinted:
    """Store the plan that was found, and count it as a hint once for each table."""
    game.require(Permit.HINT)
    saved = game.saved
    plan = until_news(saved.game.position, found.plan)
    is_again = any(plan[:1] == read_line(other)[:1] for other in offered)
    is_new = plan != saved.planned()
    saved.other_plans = [] if is_again else offered
    saved.set_plan(plan)
    did_count = counts(saved)
    if plan and saved.hinted_at != saved.revision:
        saved.hinted_at = saved.revision
        await note_hint(tx.records, saved, tx.now)
    await tx.save(game)
    return Hinted(
        game.snapshot(),
        plan=plan,
        reason=reason_for(saved.view(), plan) if plan else None,
        chance=found.chance if game.permits(Permit.CHANCE) else None,
        place=len(saved.other_plans) + 1,
        is_again=is_again,
        is_simple=is_new and found.chance is None and game.rules.hint_task(saved) is None,
        stopped_counting=did_count and not counts(saved),
    )


async def _note_finishable(
    tx: PlayerTransaction, game: LoadedGame, found: Solution
) -> Outcome | None:
    if game.saved.is_over or game.saved.finishable == bool(found.line):
        return None
    game.saved.finishable = bool(found.line)
    await tx.save(game)
    return Outcome(game.snapshot())


async def _play_solution(tx: PlayerTransaction, game: LoadedGame, found: Solution) -> Finished:
    game.require(Permit.FINISH)
    if found.line:
        await note_hint(tx.records, game.saved, tx.now)
    return await _play_out(tx, game, found.line, found.verdict)


async def _play_out(
    tx: PlayerTransaction, game: LoadedGame, line: Line, verdict: Verdict
) -> Finished:
    after = game.saved.game
    events: list[Event] = []
    for action in line:
        before = after
        try:
            game.rules.before_step(game, is_undo=False)
            after = before.play(action)
        except RefusalError as error:
            raise game.refused(error) from None
        events.append(Moved(action, cards_taken(before.position.view(), action)))
        events += consequences(before, after)
        game.saved.update(after, tx.now)
        game.rules.after_step(game, before, action)
    game.saved.finishable = False
    await tx.save(game)
    return Finished(game.snapshot(), tuple(events), verdict=verdict)
