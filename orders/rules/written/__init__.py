"""Orders as text.

    bytes --decoding--> text --parsing--> Reading (drafts) --binding, at a Desk--> Orders

`parsing.parse` needs no game. `printing.print_sheet` goes the other way. `canonical` is the strict
reader, for text that a program wrote.
"""
