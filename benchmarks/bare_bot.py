"""The load benchmark's baseline: python-telegram-bot answering everything with one fixed PNG.

It uses the bot's own HTTP client, so that the comparison is of what the bot does with a move.
"""

import os
from pathlib import Path

from telegram import InputMediaPhoto
from telegram.ext import Application, CallbackQueryHandler, MessageHandler

from bot.platforms.telegram.transport import Transport

PNG = Path("fixed.png").read_bytes()


async def typed(update, _context):
    await update.message.reply_photo(PNG)


async def tapped(update, _context):
    await update.callback_query.answer()
    await update.callback_query.edit_message_media(InputMediaPhoto(PNG))


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TELEGRAM_TOKEN"]).concurrent_updates(True)
    builder = builder.request(Transport()).get_updates_request(Transport())
    application = builder.base_url(os.environ["TELEGRAM_API_URL"] + "/bot").build()
    application.add_handlers([MessageHandler(None, typed), CallbackQueryHandler(tapped)])
    application.run_polling()
