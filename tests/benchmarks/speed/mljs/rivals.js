// The same fits in ml.js. Its trees are told to grow in full, as ours do.
import { DecisionTreeClassifier } from "ml-cart";
import { kmeans } from "ml-kmeans";
import KNN from "ml-knn";
import { RandomForestClassifier } from "ml-random-forest";

const treeOptions = { minNumSamples: 1, gainThreshold: 0 };

function trained(model, X, y) {
  model.train(X, y);
  return (queries) => model.predict(queries);
}

/** Each does the timed work, and returns what predicts. */
const FITS = {
  "ml-cart": (X, y) => trained(new DecisionTreeClassifier(treeOptions), X, y),
  "ml-random-forest": (X, y) => {
    const maxFeatures = Math.floor(Math.sqrt(X[0].length));
    const options = { nEstimators: 30, maxFeatures, noOOB: true, treeOptions };
    return trained(new RandomForestClassifier(options), X, y);
  },
  "ml-knn": (X, y, queries) => {
    const predicted = new KNN(X, y, { k: 5 }).predict(queries);
    return () => predicted;
  },
  "ml-kmeans": (X) => void kmeans(X, 8, { initialization: X.slice(0, 8), maxIterations: 20 }),
};

globalThis.timeRival = (name, text) => {
  const [X, y, queries, answers] = JSON.parse(text);
  const start = performance.now();
  const predict = FITS[name](X, y, queries);
  const seconds = (performance.now() - start) / 1000;
  const right = predict?.(queries).filter((label, row) => label === answers[row]);
  return { seconds, score: right && right.length / answers.length };
};
