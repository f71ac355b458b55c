/** The predictions for a file, with the controls for reading it. Its store holds that file's choices alone. */

import { GridChart } from "../../../charts/GridChart";
import type { RowInteraction } from "../../../charts/RowButton";
import type { FileAnswer } from "../../../engine/messages";
import { type Query, useQuery } from "../../../state/query";
import { type Changes, unsetting, useStore } from "../../../state/store";
import { ReadingMenu } from "../../shared/ReadingMenu";
import { Trouble } from "../../shared/Trouble";
import { FileChoices } from "../table/FileChoices";
import { ReadingControls } from "../table/ReadingControls";
import { Notes } from "./Notes";

interface Props {
  name: string;
  hash: string;
  query: Query<FileAnswer>;
  explaining: RowInteraction;
  onPage(index: number): void;
  onRanked(isRanked: boolean): void;
}

export function FileResult({ name, hash, query, explaining, onPage, onRanked }: Props) {
  const store = useStore();
  const choices = store.settings.value;
  const answer = query.value;
  // A wrong separator or header hides the model's columns. The file alone still says what was guessed.
  const settings = { ...choices, data: "file", "data.file": hash };
  const alone = useQuery("preview_reading", query.error && !query.isStale ? { settings } : undefined);
  // Another sheet is another table, to which the choices of lines and columns do not apply.
  const reread = (changes: Changes) =>
    store.change({ ...unsetting(choices, () => "read.sheet" in changes), ...changes });

  if (!answer) {
    return (
      <>
        <Trouble query={query} />
        {alone.value && !alone.isStale && (
          <div class="reading">
            <FileChoices reading={alone.value} onChange={reread} />
          </div>
        )}
      </>
    );
  }
  return (
    <div class={query.isStale ? "predicted pending" : "predicted"} data-predictions>
      {answer.tally && (
        <div class="predicted-top">
          <p class="tally" data-tally>
            {answer.tally}
          </p>
          {answer.ranked_by !== undefined && (
            <label class="order">
              Order
              <select
                data-order
                value={String(answer.is_ranked)}
                onChange={(event) => onRanked(event.currentTarget.value === "true")}
              >
                <option value="true">Most likely {answer.ranked_by} first</option>
                <option value="false">As in the file</option>
              </select>
            </label>
          )}
        </div>
      )}
      <div class="predicted-top">
        <p>
          <strong>{name}</strong>
          {answer.sheet && (
            <>
              , sheet <strong>{answer.sheet}</strong>
            </>
          )}
          : {answer.preview.summary}
        </p>
        {answer.sheets && (
          <ReadingMenu menu={answer.sheets} onChoose={(sheet) => reread({ "read.sheet": sheet })} />
        )}
      </div>
      <Notes notes={answer.notes} />
      <ReadingControls reading={answer.reading} isStale={query.isStale} onChange={reread} onPage={onPage} />
      <GridChart grid={answer.preview} {...explaining} />
    </div>
  );
}
