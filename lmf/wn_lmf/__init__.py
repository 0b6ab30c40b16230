"""The Global WordNet Association's WN-LMF, versions 1.0 to 1.4. See docs/wn-lmf.md."""
