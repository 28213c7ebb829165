"""The processes that run tests, and the parent that watches over them."""
