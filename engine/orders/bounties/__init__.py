"""The optional rule of bounties: prices on monarchs' heads."""
