"""What a player reads, composed once from a Report or a View and then set as a page or as text.

`document.compose` turns a report into parts made of the `blocks`. The templates under
templates/kingdoms/blocks/ set those as HTML, and `text` as plain text. The officers' own words
are in templates/kingdoms/passages/ and templates/kingdoms/decisions/.
"""
