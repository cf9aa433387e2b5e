"""The command sheet: its model, its pages and written orders."""
