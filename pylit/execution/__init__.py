"""One test, from its file to its result: the choice of shell and of tools, retries and updaters."""
