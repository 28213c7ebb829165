"""POSIX extended regexes on bytes: `syntax` parses, `program` flattens, `search` matches."""
