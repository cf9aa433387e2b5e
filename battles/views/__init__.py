"""The pages of the battles room."""
