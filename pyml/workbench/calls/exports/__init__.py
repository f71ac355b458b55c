"""Taking the work along: the model as JSON, a script that refits it, and a report."""
