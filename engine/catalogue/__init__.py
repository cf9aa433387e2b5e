"""Every kind of order, event and reason, of the usual rules and the optional ones together."""
