"""What features build their part of the browser table from. See docs/table.md."""
