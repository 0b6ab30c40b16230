"""IndoNet's extension of KYOTO Wordnet-LMF: a whole knowledge base in one file. See docs/lmf.md."""
