"""Turns a scenario's hand-placed map source into shapes and adjacency. Needs Shapely."""
