/** A page of the table. Above each column stand its use, its kind, its distribution and its gaps. */

import { pressableRow, RowButton } from "../../../charts/RowButton";
import type { ProfiledColumn, Rows } from "../../../engine/messages";
import { useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { useExplaining } from "../../shared/explaining";
import { useFit } from "../../shared/fit";
import { ByColumn, namesIn, using } from "./overrides";
import { counted } from "./Pager";

const KINDS = { number: "Number", category: "Category", date: "Date", text: "Free text" };
const REASONS: Record<string, string> = {
  chosen: "left out",
  id: "left out: an id",
  empty: "left out: empty",
  split: "groups the split",
};

export interface Order {
  sort: string;
  descending: boolean;
}

interface Props {
  columns: ProfiledColumn[];
  rows?: Rows;
  /** Every column of the table. */
  names: string[];
  adjusted?: string;
  order?: Order;
  onSort(order?: Order): void;
  onAdjust(name: string): void;
}

function Distribution({ column: { kind, profile } }: { column: ProfiledColumn }) {
  const tallest = Math.max(...profile.bars.map(({ count }) => count));
  const tips = profile.bars.map(({ label, count }) => `${label}: ${counted(count, "row")}`);
  return (
    <div class={`distribution of-${kind}`} role="img" aria-label={tips.join("; ") || "No values"}>
      {profile.bars.map(({ count }, index) => (
        <span key={index} title={tips[index]} data-count={count} style={{ "--height": count / tallest }} />
      ))}
    </div>
  );
}

export function Sheet({ columns, rows, names, adjusted, order, onAdjust, onSort }: Props) {
  const store = useStore();
  const fit = useFit();
  const explaining = useExplaining();
  const settings = store.settings.value;
  const description = fit.description.value;
  const isFile = fit.source?.kind === "file";
  const kinds = new ByColumn(settings, "read.kinds", names);
  const [dropped, kept] = [namesIn(settings, "data.drop"), namesIn(settings, "data.keep")];
  // The settings answer a click at once, where the description follows a moment later.
  const reasonFor = (name: string) => {
    if (name === description?.target) return undefined;
    const reason = description?.columns.find((column) => column.name === name)?.left_out;
    return dropped.includes(name) ? "chosen" : kept.includes(name) && reason !== "empty" ? undefined : reason;
  };
  const reasons = columns.map(({ name }) => reasonFor(name));
  const isAligned =
    rows?.columns.length === columns.length && columns.every(({ name }, at) => name === rows.columns[at]);
  const head = (column: ProfiledColumn, index: number) => {
    const { name, kind, profile, formula } = column;
    const direction = order?.sort !== name ? undefined : order.descending ? "descending" : "ascending";
    const nextOrder = direction === "descending" ? undefined : { sort: name, descending: !!direction };
    const reason = reasons[index];
    const isTarget = name === description?.target;
    return (
      <th
        key={name}
        scope="col"
        abbr={name}
        class={reason && "unused"}
        aria-sort={direction}
        data-table-column={name}
      >
        <label title={name}>
          <input
            type="checkbox"
            aria-label={`Use ${name}`}
            checked={!reason}
            disabled={isTarget || reason === "empty"}
            onChange={({ currentTarget }) =>
              store.change(using(store.settings.peek(), [name], currentTarget.checked))
            }
          />
          <span>{name}</span>
        </label>
        <div class="use">
          <p>{isTarget ? <b>target</b> : reason ? REASONS[reason] : "in use"}</p>
          <button
            type="button"
            class="quiet"
            aria-label={`Sort by ${name}`}
            title={`Sort by ${name}`}
            onClick={() => onSort(nextOrder)}
          >
            <Icon name={direction ?? "sort"} />
          </button>
        </div>
        {formula ? (
          <p class="kind" title={formula}>
            = {formula}
          </p>
        ) : isFile ? (
          <div class="kind">
            <select
              aria-label={`Kind of ${name}`}
              value={String(kinds.of(name) ?? kind)}
              onChange={({ currentTarget }) =>
                store.change(kinds.changing([name], () => currentTarget.value))
              }
            >
              {Object.entries(KINDS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
            <button
              type="button"
              aria-label={`More on ${name}`}
              aria-expanded={name === adjusted}
              onClick={() => onAdjust(name)}
            >
              More
            </button>
          </div>
        ) : (
          <p>{KINDS[kind as keyof typeof KINDS]}</p>
        )}
        <Distribution column={column} />
        <p title={profile.extent}>{profile.extent}</p>
        <p title={profile.middle}>{profile.middle}</p>
        <p class={profile.gaps > 0 ? "gaps" : undefined} data-gaps={profile.gaps}>
          {profile.gaps > 0 ? counted(profile.gaps, "gap") : "no gaps"}
        </p>
      </th>
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section class="scrolls data-sheet" tabIndex={0} aria-label="Columns and rows">
      <table>
        <thead>
          <tr>
            <th scope="col" class="place">
              {rows?.place_title ?? "Row"}
            </th>
            {columns.map(head)}
          </tr>
        </thead>
        <tbody>
          {isAligned &&
            rows.cells.map((cells, row) => (
              <tr key={row} {...pressableRow(rows.row_ids[row], explaining)}>
                <th scope="row" class="place">
                  {explaining.onRow ? <RowButton>{rows.places[row]}</RowButton> : rows.places[row]}
                </th>
                {cells.map((cell, index) => (
                  <td
                    key={index}
                    title={cell ?? undefined}
                    class={[columns[index].kind === "number" && "number", reasons[index] && "unused"]
                      .filter(Boolean)
                      .join(" ")}
                  >
                    {cell ?? <i>gap</i>}
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}
