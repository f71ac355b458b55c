/** The data as it was read, with the notes on that reading and the ways to change it. */
import { useRef, useState } from "preact/hooks";
import type { ShownNote } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { type Changes, groupOf, only, type Settings, useStore } from "../../../state/store";
import { rereading } from "../../data/opening/changes";
import { useDataName } from "../../shared/dataName";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { ColumnChoices } from "./ColumnChoices";
import { using } from "./overrides";
import { Pager } from "./Pager";
import { ReadingControls } from "./ReadingControls";
import { type Order, Sheet } from "./Sheet";
import "./table.css";

/** These say what to do with the table, and change none of its cells. */
const ROLES = ["data.target", "data.drop", "data.keep", "data.sample", "data.duplicates", "data.labelled"];
const shapesTable = (key: string) => ["data", "read", "seed"].includes(groupOf(key)) && !ROLES.includes(key);

function Preview({ settings }: { settings: Settings }) {
  const store = useStore();
  const fit = useFit();
  const tools = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");
  const [pages, setPages] = useState({ columns: 0, rows: 0, notes: 0 });
  const [order, setOrder] = useState<Order>();
  const [adjusted, setAdjusted] = useState<string>();
  // Another reading has other notes.
  const readingKey = JSON.stringify(settings);
  const [picked, setPicked] = useState<{ note: ShownNote; readingKey: string }>();
  const note = picked?.readingKey === readingKey ? picked.note : undefined;
  const isFile = fit.source?.kind === "file";

  const reading = useQuery("preview_reading", isFile ? { settings, page: pages.notes } : undefined);
  const columns = useQuery("preview_columns", { settings, search, page: pages.columns });
  const rowArguments = {
    settings,
    search,
    column_page: pages.columns,
    page: pages.rows,
    note: note?.index,
    ...order,
  };
  const rows = useQuery("preview_rows", rowArguments);

  const turn = (part: keyof typeof pages) => (index: number) => setPages({ ...pages, [part]: index });
  const reread = (changes: Changes) => store.change(rereading(store.settings.peek(), fit, changes));
  const showRowsOf = (note?: ShownNote) => {
    setPicked(note && { note, readingKey });
    turn("rows")(0);
    tools.current?.scrollIntoView();
  };
  const description = fit.description.value;
  const names = description?.columns.map(({ name }) => name) ?? [];
  const found = columns.value?.found.filter((name) => name !== description?.target) ?? [];
  const column = columns.value?.columns.find(({ name }) => name === adjusted);
  const closeChoices = () => {
    document.querySelector<HTMLElement>(".data-sheet [aria-expanded=true]")?.focus();
    setAdjusted(undefined);
  };

  return (
    <div class={columns.isStale || rows.isStale ? "preview pending" : "preview"}>
      <Trouble query={columns.error || columns.isStopped ? columns : rows} />
      {isFile && (
        <ReadingControls
          reading={reading.value}
          isStale={reading.isStale}
          onChange={reread}
          onPage={turn("notes")}
          onRows={showRowsOf}
        />
      )}
      {columns.value && (
        <>
          <div ref={tools} class="table-tools">
            <h3>Columns and rows</h3>
            <input
              type="search"
              aria-label="Find a column"
              placeholder="Find a column"
              value={search}
              onInput={({ currentTarget }) => {
                setSearch(currentTarget.value);
                turn("columns")(0);
              }}
            />
            <Pager page={columns.value.page} noun="column" onPage={turn("columns")} />
            {[true, false].map((isUsed) => (
              <button
                key={isUsed}
                type="button"
                class="quiet"
                onClick={() => store.change(using(store.settings.peek(), found, isUsed))}
              >
                {`${isUsed ? "Tick" : "Untick"} ${search ? "those found" : "all"}`}
              </button>
            ))}
            <span class="hint">The model learns from the ticked columns.</span>
          </div>
          {column && <ColumnChoices key={column.name} column={column} names={names} onClose={closeChoices} />}
          {note && (
            <p class="message row-filter">
              <span>Only the rows of this note: {note.text}</span>
              <button type="button" onClick={() => showRowsOf()}>
                Show all rows
              </button>
            </p>
          )}
          {columns.value.columns.length === 0 ? (
            <p class="message">No column's name contains “{search}”.</p>
          ) : (
            <Sheet
              columns={columns.value.columns}
              rows={rows.value}
              names={names}
              adjusted={adjusted}
              order={order}
              onSort={(order) => {
                setOrder(order);
                turn("rows")(0);
              }}
              onAdjust={(name) => setAdjusted(name === adjusted ? undefined : name)}
            />
          )}
          <div class="table-tools">
            {rows.value && <Pager page={rows.value.page} noun="row" onPage={turn("rows")} />}
            {description?.is_sample && <span class="hint">The model uses a sample of these rows.</span>}
            {!isFile && (
              <span class="hint">
                To see your own table here, drop its file on the page, or paste its cells.
              </span>
            )}
          </div>
        </>
      )}
    </div>
  );
}

export default function Table() {
  return <Preview key={useDataName()} settings={only(useFit().settings, shapesTable)} />;
}
