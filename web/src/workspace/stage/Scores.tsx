import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { numberText } from "../../charts/numbers";
import type { Interval, Score } from "../../engine/messages";
import { type Query, useQuery } from "../../state/query";
import { useFit } from "../shared/fit";
import type { ShownRun } from "../shared/userCode";
import { InUse } from "./InUse";
import { Warnings } from "./Warnings";

const COUNTS = ["outliers", "clusters", "noise"];

type Intervals = Query<Record<string, Interval>>;

const INTERVAL_HELP =
  "The test set is a sample. The score on all data like it is in this range, with 95% confidence.";

export function formatted(value: number, metric: string): string {
  const size = Math.abs(value);
  const isTiny = size > 0 && size < 0.01 && !["r2", "adjusted_rand", "silhouette"].includes(metric);
  const digits = COUNTS.includes(metric) || size >= 1000 ? 0 : size >= 10 ? 1 : 3;
  const options: Intl.NumberFormatOptions =
    isTiny || size >= 1e8
      ? { maximumSignificantDigits: 3, notation: size < 1e-4 || size >= 1e8 ? "scientific" : "standard" }
      : { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "negative" };
  return numberText(value, options);
}

/** Two decimals are enough for a share, unless they would hide the width of its interval. */
function intervalText({ low, high }: Interval, metric: string): string {
  const digits = high < 10 && high - low > 0.03 ? 2 : undefined;
  const options = {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  } as const;
  const ends = [low, high].map((end) => (digits ? numberText(end, options) : formatted(end, metric)));
  return ends.join(low < 0 ? " to " : "–");
}

interface CellProps {
  score: Score;
  split: "train" | "test" | "baseline";
  interval?: Interval;
}

function Cell({ score, split, interval }: CellProps) {
  const value = score[split];
  if (value === undefined) return <td class="number">–</td>;
  return (
    <td
      class={`number ${split}`}
      title={interval && `95% interval: ${intervalText(interval, score.metric)}`}
      data-metric={score.metric}
      data-split={split}
      data-value={value}
    >
      {formatted(value, score.metric)}
    </td>
  );
}

/** An interval of another fit stays, dimmed, until the new one comes. */
function IntervalCell({ metric, intervals }: { metric: string; intervals?: Intervals }) {
  const interval = intervals?.value?.[metric];
  if (!interval) return <td />;
  return (
    <td
      class={intervals.isStale ? "number interval pending" : "number interval"}
      data-interval={metric}
      data-low={interval.low}
      data-high={interval.high}
    >
      {intervalText(interval, metric)}
    </td>
  );
}

interface TableProps {
  run: ShownRun;
  intervals?: Intervals;
  /** Gives the intervals a column. Without one, a test score shows its interval under the pointer. */
  listsIntervals?: boolean;
}

export function ScoreTable({ run, intervals, listsIntervals }: TableProps) {
  const current = intervals?.isStale ? undefined : intervals?.value;
  const guess = run.task === "regression" ? "mean" : "majority class";
  const rows = (count: number) => `${count.toLocaleString("en")} example${count === 1 ? "" : "s"}`;
  const columns = [
    { split: "train", title: run.task === "unsupervised" ? "All" : "Train", detail: rows(run.rows.train) },
    { split: "test", title: "Test", detail: rows(run.rows.test) },
    { split: "baseline", title: "Baseline", detail: guess },
  ] as const;
  const shown = columns.filter(
    ({ split }) => split === "train" || run.scores.some((score) => split in score),
  );
  return (
    <table class="scores">
      <thead>
        <tr>
          <th scope="col">
            <h2>{run.code ? "Scores of your code" : "Scores"}</h2>
          </th>
          {shown.map(({ split, title, detail }) => (
            <Fragment key={split}>
              <th scope="col" class="number">
                {title}
                <small>{detail}</small>
              </th>
              {split === "test" && listsIntervals && (
                <th scope="col" class="number interval">
                  <abbr title={INTERVAL_HELP}>
                    95%
                    <small>interval</small>
                  </abbr>
                </th>
              )}
            </Fragment>
          ))}
        </tr>
      </thead>
      <tbody>
        {run.scores.map((score) => (
          <tr key={score.metric}>
            <th scope="row">
              <abbr title={score.help}>{score.label}</abbr>
            </th>
            {shown.map(({ split }) => (
              <Fragment key={split}>
                <Cell
                  score={score}
                  split={split}
                  interval={split === "test" ? current?.[score.metric] : undefined}
                />
                {split === "test" && listsIntervals && (
                  <IntervalCell metric={score.metric} intervals={intervals} />
                )}
              </Fragment>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Scores() {
  const { run: query, settled, source } = useFit();
  const { value: run, isStale } = query;
  const [showsAll, setShowsAll] = useState(false);
  const intervals = useQuery(
    "score_intervals",
    settled && run?.rows.test ? { settings: settled } : undefined,
  );
  if (!run) return null;
  const isTable = source?.kind === "example" || source?.kind === "file";
  const hasMore = isTable && run.scores.some((score) => score.is_minor);
  const scores = run.scores.filter((score) => !score.is_minor || (hasMore && showsAll));
  return (
    <section class={isStale ? "panel stale" : "panel"} aria-label="Scores">
      <ScoreTable run={{ ...run, scores }} intervals={intervals} listsIntervals={isTable && !run.code} />
      {hasMore && (
        <button
          type="button"
          class="quiet more-scores"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Fewer scores" : "More scores"}
        </button>
      )}
      <InUse notices={run.in_use} />
      {!run.code && <Warnings ofSolver={run.notices} />}
      {run.notes.length > 0 && <p class="hint">{run.notes.join(" ")}</p>}
    </section>
  );
}
