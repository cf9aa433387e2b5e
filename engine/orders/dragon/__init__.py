"""The optional rule of the dragon: two auctions each turn, and the flight that follows."""
