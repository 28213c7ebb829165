"""The simulated commands: thin clients of the libraries beside this package."""
