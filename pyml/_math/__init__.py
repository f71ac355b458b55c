"""The mathematics that several algorithms share."""
