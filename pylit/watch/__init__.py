"""`--watch`: run the tests, and then those that each change affects."""
