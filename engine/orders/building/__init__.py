"""The optional rule of building: towns, forts and roads, and the sacking of them."""
