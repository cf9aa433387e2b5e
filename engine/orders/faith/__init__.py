"""The optional rule of faith: gifts to the temple, and what the priests and their god return."""
