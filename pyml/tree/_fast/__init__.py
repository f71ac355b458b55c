"""What only makes trees faster. docs/performance.md gives the measured gain of each part."""
