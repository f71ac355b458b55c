"""Tell spam from other messages by their words."""

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

texts = [
    "Win a free prize now",
    "Free money, claim your prize",
    "Claim free tickets now",
    "Lunch at noon today?",
    "The meeting is at noon",
    "Notes from the meeting today",
]
labels = ["spam", "spam", "spam", "ham", "ham", "ham"]
vectorizer = CountVectorizer(analyzer="word", lowercase=True)
counts = vectorizer.fit_transform(texts)
print(vectorizer.get_feature_names_out(), counts.shape, vectorizer.vocabulary_["free"])
print(counts.toarray()[:2])
model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), MultinomialNB(alpha=0.5)).fit(texts, labels)
print(
    model.predict(["free prize today", "meeting notes"]), model.predict_proba(["free prize today"]).round(3)
)
tfidf = TfidfVectorizer().fit_transform(texts)
print(cosine_similarity(tfidf[0:1], tfidf).round(3))
