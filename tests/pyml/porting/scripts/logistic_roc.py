"""Diagnose tumours with logistic regression, and measure the ROC curve."""

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import auc, confusion_matrix, log_loss, matthews_corrcoef, roc_auc_score, roc_curve
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

X, y = load_breast_cancer(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, stratify=y, random_state=0)
scaler = StandardScaler()
X_train = scaler.fit_transform(X_train)
X_test = scaler.transform(X_test)
classifier = LogisticRegression(solver="liblinear", random_state=0, max_iter=1000)
classifier.fit(X_train, y_train)
probabilities = classifier.predict_proba(X_test)[:, 1]
tn, fp, fn, tp = confusion_matrix(y_test, classifier.predict(X_test)).ravel()
print(f"Sensitivity {tp / (tp + fn):.3f}, specificity {tn / (tn + fp):.3f}")
fpr, tpr, thresholds = roc_curve(y_test, probabilities)
print(f"AUC {auc(fpr, tpr):.4f} {roc_auc_score(y_test, probabilities):.4f}")
print(f"Log loss {log_loss(y_test, probabilities):.4f}, intercept {classifier.intercept_[0]:.3f}")
print(f"MCC {matthews_corrcoef(y_test, classifier.predict(X_test)):.3f}")
