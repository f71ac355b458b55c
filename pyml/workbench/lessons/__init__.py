"""The Python behind the course: the lessons' figures, exercises and code samples."""
