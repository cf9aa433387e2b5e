"""The rules that only some worlds have, a package each.

A package holds its rule's orders, effects, events, reasons and adviser, and its amendments to the
usual rules. Its `__init__.py` lists them. The modules beside the packages are what several share.
"""
