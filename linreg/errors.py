"""The one exception that the library raises on purpose."""


class InputError(ValueError):
    """A refusal. The message is plain text that names the cause and the remedy."""
