"""What team-mates share: the team's page, and one another's reports and drafts."""
