"""From commands to a trace of calls: the lexer and parser, pipelines and processes."""
