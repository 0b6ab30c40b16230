"""The sections of an export, each as pieces of text."""
