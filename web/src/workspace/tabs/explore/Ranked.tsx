/** A ranked list, and beside it the pictures of the entry that is chosen. */
import type { ComponentChildren } from "preact";
import { numberText } from "../../../charts/numbers";
import type { Association, Panel, Ranking } from "../../../engine/messages";
import type { Query } from "../../../state/query";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { Card } from "../../stage/PictureCard";
import { Pager } from "../table/Pager";

const MEANINGS: Record<string, string> = {
  "rank correlation": "Spearman's, from −1 to 1: how steadily one number rises or falls with the other.",
  "correlation ratio": "From 0 to 1: how much the ranks of a number differ between the categories.",
  "Cramér's V": "From 0 to 1: how much one category tells about the other.",
};

interface Props {
  /** What the list holds, in the singular. */
  noun: string;
  ranking: Query<Ranking>;
  pictures: Query<Panel[]>;
  chosen?: Association;
  labelOf(entry: Association): string;
  onChoose(entry: Association): void;
  onPage(index: number): void;
  /** What stands above the list, and above the pictures. */
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Ranked({
  noun,
  ranking,
  pictures,
  chosen,
  labelOf,
  onChoose,
  onPage,
  children,
  actions,
}: Props) {
  const { run } = useFit();
  // A fault in the data stops the fit too, and is then shown once, with the fit.
  if (ranking.error && ranking.error.message === run.error?.message) return null;
  if (!ranking.value) return <Trouble query={ranking} />;
  const { entries, notes, page } = ranking.value;
  const line = (entry: Association) => {
    const { name, other, kind, measure, value } = entry;
    return (
      <li key={JSON.stringify([name, other])}>
        <button
          type="button"
          class="entry"
          data-ranked={name}
          data-value={value}
          aria-pressed={name === chosen?.name && other === chosen.other}
          style={{ "--strength": Math.abs(value ?? 0) }}
          onClick={() => onChoose(entry)}
        >
          <span title={labelOf(entry)}>{labelOf(entry)}</span>
          <small title={measure && MEANINGS[measure]}>{measure ?? kind}</small>
          {value !== undefined && (
            <b>
              {numberText(value, {
                minimumFractionDigits: 2,
                maximumFractionDigits: 2,
                signDisplay: "negative",
              })}
            </b>
          )}
        </button>
      </li>
    );
  };
  return (
    <div class="ranked">
      <div class={ranking.isStale ? "ranking pending" : "ranking"}>
        {children}
        {entries.length > 0 ? <ol>{entries.map(line)}</ol> : <p class="message">There is no such {noun}.</p>}
        {page.count > 1 && <Pager page={page} noun={noun} onPage={onPage} />}
        {notes.length > 0 && <p class="hint">{notes.join(" ")}</p>}
      </div>
      {chosen && (
        <div class="ranked-pictures">
          {pictures.value?.map(({ title, plot }, index) => (
            <Card key={index} kind={`explore_${noun}`} title={title} query={{ ...pictures, value: plot }} />
          ))}
          {!pictures.value && <Trouble query={pictures} />}
          {actions}
        </div>
      )}
    </div>
  );
}
