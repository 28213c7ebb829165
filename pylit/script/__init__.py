"""From a test file to commands: directives, feature expressions and substitutions."""
