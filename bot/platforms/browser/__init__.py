"""The browser table: a page, and a socket from it to the play layer. See docs/table.md."""
