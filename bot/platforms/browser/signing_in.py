"""Who a page is. Only a pass of ours, or a platform's own word, can say."""

import secrets
from dataclasses import dataclass, field, replace

from bot.chat.launchers import VerifiedUser
from bot.chat.messenger import MessengerError
from bot.chat.router import Router
from bot.platforms.browser.frames import Hello
from bot.play import IssuePass, Reason, Refusal, User
from bot.play.refusals import RefusedError
from bot.players.passes import pass_id

SESSION_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Session:
    arrival: VerifiedUser
    """Its user carries the session's pass, so every request checks that it still holds."""
    token: str = field(repr=False)
    """The page reconnects with this, since what it came with may expire or work only once."""


async def sign_in(router: Router, hello: Hello) -> Session:
    """Raises RefusedError, or MessengerError if the platform cannot say just now."""
    arrival = await _identify(router, hello)
    user = arrival.user
    token = hello.proof
    if hello.by != "session":
        request_id = f"page {secrets.token_hex(8)}"
        issued = await router.play.act(user, request_id, None, IssuePass(SESSION_SECONDS))
        if isinstance(issued, Refusal):
            raise RefusedError(issued)
        token = issued.token
    user = replace(user, pass_id=pass_id(token), language=user.language or hello.language)
    return Session(replace(arrival, user=user), token)


async def _identify(router: Router, hello: Hello) -> VerifiedUser:
    if hello.by in ("link", "session"):
        holder: User | Refusal = await router.play.sign_in(hello.proof)
        if isinstance(holder, Refusal):
            raise RefusedError(holder)
        return VerifiedUser(holder)
    launcher = router.services.launchers.get(hello.by)
    if launcher is None:
        raise MessengerError(f"{hello.by} is not running")
    arrival = await launcher.identify(hello.proof)
    if arrival is None:
        raise RefusedError(Reason.SIGNED_OUT)
    return arrival
