"""One folder for each feature. `for_play`, `for_chat` and `for_page` list what they register.

There are three lists so that the play layer loads no sentence, and the page no chat command.
"""
