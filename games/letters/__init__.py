"""Letters between kingdoms, and the herald’s board."""
