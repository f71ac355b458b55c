"""Turn texts into numbers: a column for each word, or a sentence vector."""

from pyml.feature_extraction._counts import CountVectorizer
from pyml.feature_extraction._sentences.encoder import SentenceEncoder
from pyml.feature_extraction._terms import ENGLISH_STOP_WORDS
from pyml.feature_extraction._tfidf import TfidfVectorizer

__all__ = ["ENGLISH_STOP_WORDS", "CountVectorizer", "SentenceEncoder", "TfidfVectorizer"]
