"""Turns a map's source, its coasts and places, into shapes and adjacency."""
