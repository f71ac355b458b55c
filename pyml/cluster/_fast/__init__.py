"""What only makes clustering faster. docs/performance.md gives the measured gain of each part."""
