"""Judge what a student's functions returned in the sandbox. No user's code runs here."""
