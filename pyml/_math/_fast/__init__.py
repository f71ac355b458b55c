"""What only makes the shared mathematics faster. docs/performance.md gives the measured gain."""
