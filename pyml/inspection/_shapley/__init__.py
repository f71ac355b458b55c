"""Shapley values: how much each column moves one prediction away from the average one."""
