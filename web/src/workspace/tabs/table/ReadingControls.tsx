/** The notes on how a file was read, beside the ways to change it: for the table, and for a file to predict. */
import type { Reading, ShownNote } from "../../../engine/messages";
import type { Changes } from "../../../state/store";
import { FileChoices } from "./FileChoices";
import { ReadingNotes } from "./ReadingNotes";
import "./table.css";

interface Props {
  reading?: Reading;
  isStale: boolean;
  onChange(changes: Changes): void;
  onPage(index: number): void;
  onRows?(note: ShownNote): void;
}

export function ReadingControls({ reading, ...props }: Props) {
  return (
    <div class="reading">
      {reading && <ReadingNotes reading={reading} {...props} />}
      <FileChoices reading={reading} onChange={props.onChange} />
    </div>
  );
}
