"""The words in which computer rulers speak. The words themselves are data, in `words/`."""
