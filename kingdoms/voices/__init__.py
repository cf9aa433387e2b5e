"""How computer rulers speak. Their words are data, which `engine.scenarios.phrases` reads."""
