"""Comparing two showings of a page."""

import re


def without_tokens(html):
    """A page less its CSRF tokens, which are masked afresh at every request."""
    return re.sub(r'(X-CSRFToken": "|name="csrfmiddlewaretoken" value=")\w+', r"\1", html)
