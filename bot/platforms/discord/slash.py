"""Slash commands, built from the command table."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.commands.context import Command
from bot.i18n import _

Answer: TypeAlias = Callable[[discord.Interaction, str, str], Awaitable[None]]
"""Takes the interaction, the command's name and its text."""


def slash_command(
    command: Command, answer: Answer
) -> app_commands.Command[Any, ..., None] | app_commands.Group:
    if not command.subcommands:
        return _leaf(command, answer, command.name, [])
    group = app_commands.Group(name=command.name, description=_(command.summary))
    for subcommand in command.subcommands:
        group.add_command(_leaf(subcommand, answer, command.name, [subcommand.name]))
    return group


def _leaf(
    command: Command, answer: Answer, name: str, first_words: list[str]
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: str | None) -> None:
        words = (o.template.format(values[o.name]) for o in command.options if values.get(o.name))
        await answer(interaction, name, " ".join([*first_words, *words]))

    # discord.py reads a command's options from the signature of its callback.
    parameter = inspect.Parameter
    fields = [parameter("interaction", parameter.POSITIONAL_ONLY)] + [
        parameter(
            option.name,
            parameter.KEYWORD_ONLY,
            annotation=str,
            default=parameter.empty if option.required else None,
        )
        for option in command.options
    ]
    callback.__signature__ = inspect.Signature(fields)  # type: ignore[attr-defined]
    app_commands.describe(**{o.name: _(o.summary) for o in command.options})(callback)
    app_commands.choices(
        **{
            option.name: [app_commands.Choice(name=n, value=str(v)) for n, v in option.choices]
            for option in command.options
            if option.choices
        }
    )(callback)
    return app_commands.Command(
        name=command.name, description=_(command.summary), callback=callback
    )
