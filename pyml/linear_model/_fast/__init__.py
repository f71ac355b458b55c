"""What only makes linear models faster. docs/performance.md gives the measured gain of each part."""
