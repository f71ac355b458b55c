"""The browser's way in: start and advance jobs, and encode their results."""
