"""A form acts once, on what its sender saw. See "Forms" in docs/architecture.md."""
