"""SPARQL over a store that is derived from the knowledge base, in processes that can be killed.

pyoxigraph cannot stop a query, and lets no process read a store that another writes. So a built store is
never opened again: each worker links its files into a copy of its own, and replays curation onto that.
"""
