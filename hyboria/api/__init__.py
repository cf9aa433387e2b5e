"""The players' API, under /api/v1/. It reads a kingdom's View, and never the World."""
