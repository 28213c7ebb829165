"""Import a Python command once, and fork it for each call."""
