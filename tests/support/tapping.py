"""Finding the button that leads to an action."""

from bot.chat.buttons import Button
from engine.moves import Move


def button_for(buttons, action):
    """From labels and their data: the label to tap, and whether that tap plays the action."""
    offered = {}
    for label, data in buttons.items():
        if button := Button.from_data(data):
            offered[f"{button.command} {button.text}".strip()] = label
    if not isinstance(action, Move):
        return offered["deal"], True
    source, target = action.source + 1, action.target + 1
    if label := offered.get(f"move {source} {target} {action.count}"):
        return label, True
    steps = (f"pick {source} {target}", f"pick {source}", "pick")
    return next(offered[step] for step in steps if step in offered), False
