"""The command sheet's page: its lines, drawn from the orders' declarations, and edits to them."""
