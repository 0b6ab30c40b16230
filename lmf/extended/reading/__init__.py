"""The one pass that gathers a file, and the resolving of its axes."""
