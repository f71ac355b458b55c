"""What only makes reading faster. docs/performance.md gives the measured gain of each part."""
