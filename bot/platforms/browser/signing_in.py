"""Finding out which player has opened a page: from a pass of ours, or from their platform."""

import secrets
from dataclasses import replace

from bot.core.actions import IssuePass
from bot.core.profiles import Profile
from bot.page.frames import Hello
from bot.page.services import PageServices
from bot.page.session import or_raise
from bot.players.identity import User, VerifiedUser
from bot.players.passes import pass_id

SESSION_SECONDS = 30 * 24 * 3600


class NotConfirmedError(Exception):
    """The player's platform does not stand by the launch data or the code."""


class ErasedError(Exception):
    """Signing in would store a player who was erased, and who may only have reloaded the page."""


async def was_erased(services: PageServices, user: User) -> bool:
    profile = await services.play.profile(replace(user, pass_id=""))
    return isinstance(profile, Profile) and profile.is_forgotten


async def sign_in(services: PageServices, hello: Hello) -> tuple[VerifiedUser, str]:
    """Identify the player, and return them with the token that the page reconnects with.

    The page gets a token because the proof in its hello may expire, or work only once. Every
    request then checks that token's pass. Raises RefusedError, NotConfirmedError, or
    MessengerError if the player's platform cannot say just now.
    """
    verified = await _identify(services, hello)
    user, token = verified.user, hello.proof
    if hello.by != "session":
        request_id = f"page {secrets.token_hex(8)}"
        issued = await services.play.act(user, request_id, None, IssuePass(SESSION_SECONDS))
        token = or_raise(issued).token
    user = replace(user, pass_id=pass_id(token), language=user.language or hello.language)
    return replace(verified, user=user), token


async def _identify(services: PageServices, hello: Hello) -> VerifiedUser:
    if hello.by in ("link", "session"):
        return VerifiedUser(or_raise(await services.play.sign_in(hello.proof)))
    verified = await services.chats.identify(hello.by, hello.proof)
    if verified is None:
        raise NotConfirmedError
    if await was_erased(services, verified.user):
        raise ErasedError
    return verified
