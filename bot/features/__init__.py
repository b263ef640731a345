"""One folder for each feature. The four `for_` modules list what they register.

The lists are separate so that the play layer loads no sentence, and the page no chat command.
"""
