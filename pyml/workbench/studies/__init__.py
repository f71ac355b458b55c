"""Results that need many fits: comparing models, tuning, and the learning curve."""
