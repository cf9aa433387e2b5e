"""The war table: the sheet's orders, given and drawn on the map."""
