"""What only makes the SVM solver faster. docs/performance.md gives the measured gain of each part."""
