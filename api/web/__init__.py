"""The pages that people read: templates over the same calls as the API."""
