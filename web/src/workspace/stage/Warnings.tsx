import { useState } from "preact/hooks";
import { useScrollStop } from "../../charts/scrollStop";
import type { Notice } from "../../engine/messages";
import { useQuery } from "../../state/query";
import { useFinished } from "../shared/finished";
import { Cures, Trouble } from "../shared/Trouble";
import "./warnings.css";

const TITLES: Record<string, string> = {
  solver: "A problem in the fit",
  leak: "A leak?",
  duplicates: "Repeated rows",
  no_better_than_baseline: "No clear gain",
  ranks_well: "A useful ranking",
  no_main_score: "No main score",
  one_class: "Only one class",
  weak_clusters: "The clusters overlap",
  overfit: "Overfitting",
  imbalance: "A rare class",
  small_test_set: "A small test set",
  id_column: "An id column",
  miscalibrated: "Poorly calibrated probabilities",
  residuals_fan_out: "Errors grow with the prediction",
  extrapolation: "Extreme predictions",
  not_in_use: "A setting is not in use",
};

/** Each has a line for its title and its cure. One at a time explains itself, which leaves room for the picture. */
export function Notices({ notices }: { notices: Notice[] }) {
  const [chosen, setChosen] = useState<string | null>();
  const keys = notices.map(({ kind }, index) => `${kind}${index}`);
  const open = chosen === null || (chosen && keys.includes(chosen)) ? chosen : keys[0];
  return (
    <>
      {notices.map(({ kind, message, cures }, index) => (
        <div key={keys[index]} class="notice warning" data-warning={kind}>
          <button
            type="button"
            class="quiet warning-title"
            aria-expanded={keys[index] === open}
            onClick={() => setChosen(keys[index] === open ? null : keys[index])}
          >
            {TITLES[kind] ?? "Warning"}
          </button>
          <Cures cures={cures} />
          <p hidden={keys[index] !== open}>{message}</p>
        </div>
      ))}
    </>
  );
}

/** The solver's own warnings, and then the review of the result, which starts once the picture is in. */
export function Warnings({ ofSolver }: { ofSolver: Notice[] }) {
  const settings = useFinished();
  const review = useQuery("review", settings && { settings }, true);
  return (
    <div
      ref={useScrollStop<HTMLDivElement>()}
      class={review.isStale ? "warnings pending" : "warnings"}
      aria-live="polite"
    >
      <Notices notices={[...ofSolver, ...(review.value ?? [])]} />
      <Trouble query={review} />
    </div>
  );
}
