"""Battle pages, replay and the sandbox."""
