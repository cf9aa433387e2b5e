"""Running a turn: the runner, the sweep and the tasks."""
