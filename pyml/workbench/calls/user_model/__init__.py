"""The picture and the scores of a user's code. The code is in the sandbox, and only its numbers come here."""
