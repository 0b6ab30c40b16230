"""The one mapping from the knowledge base to triples. Dumps, single resources and the store all use it."""
