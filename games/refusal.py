class Refusal(Exception):
    """Something that cannot be done. Its text is fit to show: it says why, and what to do."""
