"""The doctor's questions to Discord. They publish nothing, and use none of the day's logins."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.chat.messenger import MessengerError
from bot.chat.router import listed_commands
from bot.platforms.discord.client import (
    ENTRY_POINT,
    client_options,
    connector,
    published_commands,
)
from bot.platforms.discord.errors import as_start_errors
from bot.platforms.discord.oauth import BadCodeError, BadSecretError, OAuth
from bot.support.errors import StartError
from bot.support.findings import Finding, fault, note, ok
from bot.support.settings import Settings

_FEW_LOGINS = 100
_MOST_SERVERS_A_SHARD = 2500


async def check_discord(settings: Settings) -> tuple[list[Finding], str]:
    """Returns the findings, and the application's id if its Activity is turned on."""
    try:
        with as_start_errors():
            async with discord.Client(connector=connector(), **client_options()) as client:
                await client.login(settings.discord_token or "")
                commands = await published_commands(client)
                gateway = await client.http.request(discord.http.Route("GET", "/gateway/bot"))
    except StartError as error:
        return [fault(str(error))], ""
    app, secret = client.application, settings.discord_client_secret
    assert app, "logging in fetches it"
    findings = [ok(f"Discord knows the bot as {client.user}."), *_application(app)]
    findings += _gateway(gateway, app, settings)
    names = {command["name"] for command in commands if command["type"] != ENTRY_POINT}
    if names != listed_commands(has_table=bool(settings.public_url), with_other_names=True).keys():
        findings.append(note("Discord's slash commands are not up to date; start the bot anew."))
    findings += _activity(app, has_secret=bool(secret))
    if secret:
        findings.append(await _secret(OAuth(client, secret)))
    return findings, str(app.id) if secret and app.flags.embedded else ""


def _application(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        yield fault(
            "Discord sends this bot's commands to a web address; "
            "clear Interactions Endpoint URL in the developer portal."
        )
    if app.bot_require_code_grant:
        yield fault(
            "The bot's invitation adds it to no server; "
            "turn off Requires OAuth2 Code Grant on the Bot page."
        )
    if not app.bot_public:
        yield note("Only you can add the bot to a server; turn on Public Bot on the Bot page.")


def _gateway(
    gateway: dict[str, Any], app: discord.AppInfo, settings: Settings
) -> Iterator[Finding]:
    logins = gateway["session_start_limit"]["remaining"]
    if logins < _FEW_LOGINS:
        yield fault(
            f"Discord resets the token after {logins} more logins today; "
            "stop whatever keeps restarting the bot."
        )
    shards = settings.discord_shards[1] if settings.discord_shards else 1
    if app.approximate_guild_count >= shards * _MOST_SERVERS_A_SHARD:
        yield fault(
            f"The bot has too few shards for its servers; set DISCORD_SHARDS={gateway['shards']}."
        )


def _activity(app: discord.AppInfo, *, has_secret: bool) -> Iterator[Finding]:
    if app.flags.embedded and not has_secret:
        yield fault(
            "Activities are on, but nobody can sign in to one; "
            "set DISCORD_CLIENT_SECRET, or disable Activities in the developer portal."
        )
    if has_secret and not app.flags.embedded:
        yield fault("Activities are off; enable them under Activities in the developer portal.")
    if has_secret and not app.redirect_uris:
        yield fault("The Activity needs a redirect; add https://127.0.0.1 on the OAuth2 page.")


async def _secret(oauth: OAuth) -> Finding:
    """Offer a false code. Discord checks the secret first, and makes no token."""
    try:
        await oauth.trade("doctor")
    except BadCodeError:
        pass
    except BadSecretError as error:
        return fault(str(error))
    except MessengerError as error:
        return fault(f"DISCORD_CLIENT_SECRET could not be checked ({error}); try again later.")
    return ok("Discord accepts DISCORD_CLIENT_SECRET.")
