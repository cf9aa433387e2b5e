"""The site under load. docs/performance.md explains each row."""
