import { numberText } from "../../charts/numbers";
import type { Score } from "../../engine/messages";
import { useFit } from "../shared/fit";
import type { ShownRun } from "../shared/userCode";
import { Warnings } from "./Warnings";

const COUNTS = ["outliers", "clusters", "noise"];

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

function Cell({ score, split }: { score: Score; split: "train" | "test" | "baseline" }) {
  const value = score[split];
  if (value === undefined) return <td class="number">–</td>;
  return (
    <td class={`number ${split}`} data-metric={score.metric} data-split={split} data-value={value}>
      {formatted(value, score.metric)}
    </td>
  );
}

export function ScoreTable({ run }: { run: ShownRun }) {
  const guess = run.task === "regression" ? "mean" : "commonest class";
  const rows = (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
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
            <th key={split} scope="col" class="number">
              {title}
              <small>{detail}</small>
            </th>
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
              <Cell key={split} score={score} split={split} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Scores() {
  const { value: run, isStale } = useFit().run;
  if (!run) return null;
  return (
    <section class={isStale ? "panel stale" : "panel"} aria-label="Scores">
      <ScoreTable run={run} />
      {!run.code && <Warnings ofSolver={run.notices} />}
      {run.notes.length > 0 && <p class="hint">{run.notes.join(" ")}</p>}
    </section>
  );
}
