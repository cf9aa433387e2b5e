"""Computer rulers. Each reads one kingdom's View and writes an ordinary sheet.

An adviser is a function that offers orders to a `SheetDraft`. `engine/advisers.py` lists them.
"""
