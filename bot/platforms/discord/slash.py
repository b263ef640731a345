"""Slash commands, built from the command table."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, TypeAlias

import discord
from discord import app_commands

from bot.chat.command import Command, Option, Suggestions
from bot.wording.languages import _, speaking

_Choices: TypeAlias = list[app_commands.Choice[str]]
_MAX_CHOICES, _MAX_CHOICE_LENGTH = 25, 100


class Listener(Protocol):
    async def command(
        self,
        interaction: discord.Interaction,
        name: str,
        text: str,
        file: discord.Attachment | None = None,
    ) -> None: ...

    async def suggest(
        self, interaction: discord.Interaction, option: Option, text: str
    ) -> Suggestions: ...


class Translator(app_commands.Translator):
    """Descriptions and choices are translated; the names stay, as the bot's texts quote them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location.name in ("command_name", "group_name", "parameter_name"):
            return None
        with speaking(locale.value):
            translated = _(string.message)
        return None if translated == string.message else translated


def slash_command(
    command: Command, listener: Listener
) -> app_commands.Command[Any, ..., None] | app_commands.Group:
    if not command.subcommands:
        return _plain_command(command, listener, command.name, [])
    group = app_commands.Group(name=command.name, description=command.summary)
    for subcommand in command.subcommands:
        group.add_command(_plain_command(subcommand, listener, command.name, [subcommand.name]))
    return group


def _completer(
    listener: Listener, option: Option
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, _Choices]]:
    async def complete(interaction: discord.Interaction, text: str) -> _Choices:
        found = await listener.suggest(interaction, option, text.strip())
        if any(len(value) > _MAX_CHOICE_LENGTH for _label, value in found):
            return []
        return [app_commands.Choice(name=n, value=v) for n, v in found[:_MAX_CHOICES]]

    return complete


def _plain_command(
    command: Command, listener: Listener, name: str, first_words: list[str]
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        files = [values.pop(o.name, None) for o in command.options if o.is_file]
        words = (o.template.format(values[o.name]) for o in command.options if values.get(o.name))
        await listener.command(interaction, name, " ".join([*first_words, *words]), *files)

    # discord.py reads a command's options from the signature of its callback.
    parameter = inspect.Parameter
    fields = [parameter("interaction", parameter.POSITIONAL_ONLY)] + [
        parameter(
            option.name,
            parameter.KEYWORD_ONLY,
            annotation=discord.Attachment if option.is_file else str,
            default=parameter.empty if option.required else None,
        )
        for option in command.options
    ]
    callback.__signature__ = inspect.Signature(fields)  # type: ignore[attr-defined]
    app_commands.describe(**{o.name: o.summary for o in command.options})(callback)
    app_commands.choices(
        **{
            option.name: [app_commands.Choice(name=n, value=str(v)) for n, v in option.choices]
            for option in command.options
            if option.choices
        }
    )(callback)
    completers = {o.name: _completer(listener, o) for o in command.options if o.suggest}
    app_commands.autocomplete(**completers)(callback)
    return app_commands.Command(name=command.name, description=command.summary, callback=callback)
