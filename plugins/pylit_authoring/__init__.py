"""`--lint` and `--update-tests`."""
