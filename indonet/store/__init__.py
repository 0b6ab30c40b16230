"""The SQLite files. All SQL lives in this package."""
