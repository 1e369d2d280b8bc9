"""Plans, runs and gathers scaling studies."""


class UsageError(Exception):
    """Bad usage or input: exit status 2."""
