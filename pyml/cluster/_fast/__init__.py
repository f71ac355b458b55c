"""What only makes k-means faster. docs/performance.md gives the measured gain of each part."""
