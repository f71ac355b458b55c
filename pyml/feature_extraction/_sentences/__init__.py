"""Sentence vectors from all-MiniLM-L6-v2: its tokens, its network, its files and the transformer."""
