"""The stored world, scenarios, and the report, map and dossier pages."""
