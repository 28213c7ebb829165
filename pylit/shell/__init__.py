"""From commands to a result: the parser, pipelines and processes."""
