"""The optional rule of vassals: subjugation, tribute, the call to war and rebellion."""
