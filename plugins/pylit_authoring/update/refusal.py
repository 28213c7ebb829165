"""The one way in which an update gives up."""


class NotUpdated(Exception):
    """The test is left as it was. The text tells the user why."""
