"""Notices on the site and by mail, and the mailbox to which orders are sent."""
