"""The figures and exercises that lessons have of their own: a module a lesson, and a function a figure."""
