"""What only makes the neighbour search faster. docs/performance.md gives the measured gain of each part."""
