"""One module for each family of routes; each has a `router`."""
