/** The table of a comparison. */

import type { Comparison, Standing } from "../../../engine/messages";
import { useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { useAllowed } from "../../shared/hidden";
import { Cures } from "../../shared/Trouble";
import { formatted } from "../../stage/Scores";

type Results = Pick<Comparison, "standings" | "metrics" | "has_folds">;

function Scores({ standing, metrics, has_folds }: Results & { standing: Standing }) {
  if (standing.fault || standing.is_pending) {
    return (
      <td colSpan={Math.max(1, metrics.length)} class="unscored">
        <p>{standing.fault || "Not scored yet."}</p>
        <Cures cures={standing.cures} />
      </td>
    );
  }
  return (
    <>
      {metrics.map(([metric]) => {
        const score = standing.scores[metric];
        return (
          <td key={metric} class="number" data-score={metric} data-value={score?.mean}>
            {score ? formatted(score.mean, metric) : "–"}
            {score && has_folds && <small> ± {formatted(score.deviation, "r2")}</small>}
          </td>
        );
      })}
    </>
  );
}

export function Standings(results: Results) {
  const store = useStore();
  const isAllowed = useAllowed();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section class="scrolls" tabIndex={0} aria-label="Scores of the compared models">
      <table class="grid standings">
        <thead>
          <tr>
            <th scope="col">Model</th>
            {results.metrics.map(([metric, label, help]) => (
              <th key={metric} scope="col" class="number">
                <abbr title={help}>{label}</abbr>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {results.standings.map((standing) => {
            const { name, detail, model, is_current, take, removal } = standing;
            const title = `${name} ${detail}`.trim();
            return (
              <tr key={title} data-run={model ?? "baseline"} aria-current={is_current || undefined}>
                <th scope="row">
                  {name}
                  {detail && <small>{detail}</small>}
                </th>
                <Scores {...results} standing={standing} />
                <td class="number">
                  {is_current && <small class="in-use">In use</small>}
                  {take && isAllowed(take) && (
                    <button type="button" aria-label={`Use ${title}`} onClick={() => store.change(take)}>
                      Use
                    </button>
                  )}
                  <button
                    type="button"
                    class="quiet"
                    style={{ visibility: removal ? undefined : "hidden" }}
                    aria-label={`Remove ${title}`}
                    title="Remove from the comparison"
                    onClick={() => removal && store.change(removal)}
                  >
                    <Icon name="remove" />
                  </button>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
