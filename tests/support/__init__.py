"""What tests share: fixtures, builders and real services."""
