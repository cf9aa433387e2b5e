"""Every page and call, and a whole turn, in floors: multiples of a bare Django view's CPU time."""
