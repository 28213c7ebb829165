"""Everything that turns the IR of older releases into today's."""
