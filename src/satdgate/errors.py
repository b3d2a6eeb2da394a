"""The failures a user is told about, each with its exit code."""


class GateError(Exception):
    """satdgate could not run. The message names the cause and, where there is one, the fix."""

    exit_code = 3


class BadUsage(GateError):
    """The command line or the policy file is wrong."""

    exit_code = 2


class NoRepository(GateError):
    """There is no repository here, or no git. Fatal only to the commands that need one."""


class ModelUnavailable(GateError):
    """A model or its runtime cannot load. Fatal only where one of its rules could fail the gate."""
