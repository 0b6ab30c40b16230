"""The starter knowledge base, the language profiles and the source catalogue."""
