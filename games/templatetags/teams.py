"""Teams' names and results, for templates."""

from django import template

from games.teams import describe_teams, team_name, team_results, winner_of

register = template.Library()

register.filter(describe_teams)
register.filter(team_name)
register.filter(team_results)
register.filter(winner_of)
