"""The life of one socket: signing in, answering within the limits, and saying why it ends."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from bot.core.links import TableTarget
from bot.core.platforms import MessengerError
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Permit
from bot.page import frames
from bot.page.following import follow_player, follow_shown
from bot.page.frames import ByeReason
from bot.page.services import PageServices
from bot.page.session import PageSession
from bot.platforms.browser.signing_in import ErasedError, NotConfirmedError, sign_in, was_erased
from bot.players.identity import User
from bot.players.passes import owner_of
from bot.support import metrics
from bot.support.background import Tasks
from bot.wording.languages import N_, _, use_language

log = logging.getLogger(__name__)

LOGIN_SECONDS = 10
MAX_UNANSWERED = 16
_RATE_SECONDS = 10

_SENTENCES = {
    ByeReason.ERASED: N_("Your data has been erased. To begin afresh, send /play in the chat."),
    ByeReason.SIGNED_OUT: N_("This link has expired. Send /play in the chat for a new one."),
    ByeReason.BAD_FRAME: N_("I could not read what this page sent. Please load it again."),
    ByeReason.REPLACED: N_("The table is open in too many places, so I closed this one."),
    ByeReason.TOO_FAST: N_("That is too much at once. I will go on in a moment."),
    ByeReason.FULL: N_(
        "Too many people are playing. I will keep trying, and the chat still works."
    ),
    ByeReason.NOT_NOW: N_("I can't open your game just now. I will keep trying."),
}
_EXPIRED_LOCALLY = N_("This link no longer works. Run spider-bot web again for a new one.")
_NOT_CONFIRMED = N_("I could not confirm who you are. Close the table, and send /play in the chat.")


class _EndingError(Exception):
    def __init__(self, why: ByeReason, detail: str = "") -> None:
        self.why = why
        self.detail = detail


class Connection:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        services: PageServices,
        decoder: frames.FrameDecoder,
        most_frames: int,
    ) -> None:
        """Serve one socket, whose page may send ``most_frames`` in ten seconds."""
        self._socket = socket
        self._services = services
        self._decoder = decoder
        self._most_frames = most_frames
        self._frames = 0
        self._counting_since = time.monotonic()
        self._user: User | None = None
        self._is_local = False
        self._unanswered = Tasks()
        self._background = Tasks()

    async def run(self, on_signed_in: Callable[[str], None]) -> None:
        """Serve it until either side ends it. ``on_signed_in`` is given the player's key."""
        await self._or_end(self._serve(on_signed_in))

    async def end(self, why: ByeReason, detail: str = "", sentence: str = "") -> None:
        await self._send(frames.Bye(why=why, text=_(sentence or _SENTENCES[why]), detail=detail))
        await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=why.encode())

    async def close(self) -> None:
        """Close it because the server is stopping. The page will try again."""
        await self._socket.close(code=WSCloseCode.GOING_AWAY)

    async def _serve(self, on_signed_in: Callable[[str], None]) -> None:
        hello = await self._hello()
        if hello is None:
            return
        use_language(hello.language)
        self._is_local = (owner_of(hello.proof) or ("",))[0] == "terminal"
        verified, token = await sign_in(self._services, hello)
        user = self._user = verified.user
        on_signed_in(user.key)
        session = PageSession(self._services, user, self._push)
        with self._services.play.watch(user) as changes:
            try:
                start = TableTarget.from_text(hello.start or verified.start)
                welcome = await session.begin(
                    start, token, verified.access_token, is_resumed=hello.is_resumed
                )
                await self._send(welcome)
                self._background.spawn(self._or_end(follow_player(session, changes)))
                self._background.spawn(self._or_end(follow_shown(session)))
                await self._take_requests(session)
            finally:
                await self._background.finish(0)
                await self._unanswered.finish(1)
                await session.sync_boards()

    async def _hello(self) -> frames.Hello | None:
        try:
            async with asyncio.timeout(LOGIN_SECONDS):
                frame = await self._receive()
        except TimeoutError:
            raise _EndingError(ByeReason.NOT_NOW, "no hello came") from None
        if frame is None or isinstance(frame, frames.Hello):
            return frame
        raise _EndingError(ByeReason.BAD_FRAME, "the first frame must be a hello")

    async def _take_requests(self, session: PageSession) -> None:
        while frame := await self._receive():
            if isinstance(frame, frames.Ping):
                await self._send(frames.Pong())
            elif isinstance(frame, frames.Hello):
                raise _EndingError(ByeReason.BAD_FRAME, "only the first frame may be a hello")
            elif len(self._unanswered) >= MAX_UNANSWERED:
                detail = f"over {MAX_UNANSWERED} requests are unanswered"
                raise _EndingError(ByeReason.TOO_FAST, detail)
            else:
                self._unanswered.spawn(self._or_end(self._answer(session, frame)))

    async def _receive(self) -> frames.Hello | frames.Ping | frames.PageRequest | None:
        """Read a frame; None once the socket has closed, as it does on too large a frame."""
        message = await self._socket.receive()
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return None
        if time.monotonic() > self._counting_since + _RATE_SECONDS:
            self._counting_since = time.monotonic()
            self._frames = 0
        self._frames += 1
        if self._frames > self._most_frames:
            detail = f"over {self._most_frames} frames in {_RATE_SECONDS} s"
            raise _EndingError(ByeReason.TOO_FAST, detail)
        try:
            return self._decoder.decode(message.data)
        except frames.BadFrameError as error:
            raise _EndingError(ByeReason.BAD_FRAME, str(error)) from None

    async def _answer(self, session: PageSession, frame: frames.PageRequest) -> None:
        metrics.REQUESTS.labels("browser", frame.__struct_config__.tag).inc()
        try:
            answer = await session.answer(frame)
            assert type(answer) in (frames.Answer, frame.answer_type), type(answer)
        except RefusedError:
            raise
        except Exception:
            # Ending the socket instead would have the page send it again for ever.
            metrics.FAILURES.labels("bug").inc()
            log.exception("A page's %s failed", type(frame).__name__)
            text = _("Sorry, that went wrong on my side. Your game is unchanged.")
            answer = frames.Answer(refusal=frames.RefusalJson(reason=None, text=text))
        answer.id = frame.id
        await self._send(answer)
        if isinstance(frame, frames.GameRequest) and Permit.FINISH in session.shown.allowed:
            self._background.spawn(session.look_for_finish(frame.id))

    def _push(self, frame: frames.ServerFrame) -> None:
        self._background.spawn(self._send(frame))

    async def _or_end(self, work: Awaitable[None]) -> None:
        try:
            try:
                await work
            except ExceptionGroup as group:
                raise group.exceptions[0] from None
        except _EndingError as ending:
            metrics.FAILURES.labels("limit").inc()
            await self.end(ending.why, ending.detail)
        except RefusedError as refused:
            reason = refused.refusal.reason
            if reason is not Reason.SIGNED_OUT:
                await self.end(ByeReason.NOT_NOW, reason)
            else:
                is_erased = self._user and await was_erased(self._services, self._user)
                why = ByeReason.ERASED if is_erased else ByeReason.SIGNED_OUT
                await self.end(why, reason, _EXPIRED_LOCALLY if self._is_local else "")
        except ErasedError:
            await self.end(ByeReason.ERASED)
        except NotConfirmedError:
            await self.end(ByeReason.SIGNED_OUT, sentence=_NOT_CONFIRMED)
        except MessengerError as error:
            log.warning("A page could not be let in: %s", error)
            await self.end(ByeReason.NOT_NOW)

    async def _send(self, frame: frames.ServerFrame) -> None:
        """Send a frame. If the page has gone, what was saved is there when it comes back."""
        with contextlib.suppress(ConnectionError):
            await self._socket.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)
