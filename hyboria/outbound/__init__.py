"""All that the server sends over HTTP: where it may go, how it is posted, and the queues' rounds.

To add a kind of delivery, give it a table that inherits from `queue.QueuedPost` and a
`queue.Courier`, and list the courier in `hyboria.deliveries`.
"""
