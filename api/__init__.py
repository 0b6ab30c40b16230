"""The HTTP face of a knowledge base."""
