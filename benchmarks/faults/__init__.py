"""Games played on while the site's programs are killed. docs/reliability.md has the method."""
