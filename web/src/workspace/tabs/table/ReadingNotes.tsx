/** Everything that the reader guessed, changed or skipped, each with the other reading. */

import type { Cure, Reading, ShownNote } from "../../../engine/messages";
import type { Changes } from "../../../state/store";
import { counted, Pager } from "./Pager";

/** A note's own sentence names this many lines. */
const LINES_IN_A_SENTENCE = 10;

interface Props {
  reading: Reading;
  /** The buttons are for the reading that is on screen, and would undo a newer choice. */
  isStale: boolean;
  onChange(changes: Changes): void;
  onPage(index: number): void;
  onRows?(note: ShownNote): void;
}

function Lines({ note: { lines, line_count } }: { note: ShownNote }) {
  if (line_count <= LINES_IN_A_SENTENCE) return null;
  const rest = line_count - lines.length;
  return (
    <details class="hint">
      <summary>{counted(line_count, "line")}</summary>
      {lines.join(", ")}
      {rest > 0 && ` and ${rest.toLocaleString("en")} more`}
    </details>
  );
}

export function ReadingNotes({ reading, isStale, onChange, onPage, onRows }: Props) {
  const { notes, joint_cures, page } = reading;
  const button = ({ label, changes }: Cure) => (
    <button key={label} type="button" aria-disabled={isStale} onClick={() => isStale || onChange(changes)}>
      {label}
    </button>
  );
  return (
    <section class="reading-notes" aria-label="Notes on the reading">
      <div class="table-tools">
        <h3>Notes on the reading</h3>
        {page.count > 1 && <Pager page={page} noun="note" onPage={onPage} />}
        {joint_cures.map(button)}
      </div>
      {notes.length === 0 && <p class="about">Nothing was in doubt, changed or skipped.</p>}
      <ul>
        {notes.map((note) => (
          <li key={note.text} class="notice" data-note>
            <div>
              <p>{note.text}</p>
              <Lines note={note} />
            </div>
            {onRows && note.row_count > 0 && (
              <button type="button" class="quiet" onClick={() => onRows(note)}>
                Show {counted(note.row_count, "row")}
              </button>
            )}
            {note.cures.map(button)}
          </li>
        ))}
      </ul>
    </section>
  );
}
