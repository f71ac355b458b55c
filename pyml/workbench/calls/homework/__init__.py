"""Homework with no server: a link, one submission file for each student, and the marks of a class.

The browser fetches this folder when it is first called. docs/formats.md describes the link and the file.
"""
