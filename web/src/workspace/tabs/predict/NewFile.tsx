import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { engine } from "../../../engine/client";
import { holdUntil } from "../../../state/activity";
import { saving, stemOf } from "../../../state/downloadResult";
import { MOST_BYTES } from "../../../state/openAttempt";
import { useQuery } from "../../../state/query";
import { localStore, type Settings, type Store, StoreContext, useStore } from "../../../state/store";
import { FileButton } from "../../../ui/FileButton";
import { useDataName } from "../../shared/dataName";
import { stopExplaining, useExplaining } from "../../shared/explaining";
import { FileResult } from "./FileResult";

interface Chosen {
  data: string;
  name: string;
  hash: string;
  /** How to read this file: `read.` settings of its own, apart from those of the training file. */
  choices: Store;
}

const REASON_COUNTS = [1, 2, 3, 5, 10];

/** It outlasts the tab. */
const chosen = signal<Chosen | undefined>(undefined);

export function NewFile({ settings, isSample }: { settings?: Settings; isSample: boolean }) {
  const data = useDataName();
  const trainingHash = useStore().settings.value["data.file"];
  const [fault, setFault] = useState("");
  const [page, setPage] = useState(0);
  const [ranked, setRanked] = useState<boolean>();
  const [reasons, setReasons] = useState(0);
  const file = chosen.value?.data === data ? chosen.value : undefined;
  const rows = file && { file: file.hash, choices: file.choices.settings.value };
  const explaining = useExplaining(rows);
  const args = settings && rows && { settings, ...rows, ranked, reasons: explaining.onRow ? reasons : 0 };
  const query = useQuery("predict_file", args && { ...args, page });
  const answer = file && query.value;

  const open = async (picked: File) => {
    if (picked.size > MOST_BYTES)
      return setFault("The file is over the limit of 100 MB. Split it into parts.");
    const hash = await engine.addFile(await picked.arrayBuffer());
    if (file && ![hash, trainingHash].includes(file.hash)) engine.dropFile(file.hash);
    setPage(0);
    stopExplaining();
    chosen.value = { data, name: picked.name, hash, choices: localStore({}) };
  };
  const take = (picked: File | undefined) => {
    setFault("");
    if (picked)
      holdUntil(open(picked).catch(() => setFault("The browser could not read the file. Pick it again.")));
  };
  const save = async ({ name }: Chosen) => {
    if (!args) return;
    const sheet = answer?.sheets ? `-${answer.sheet}` : "";
    const title = `${stemOf(name)}${sheet}-predictions${isSample ? "-of-sampled-model" : ""}.csv`;
    setFault(await saving(title, "text/csv", (job) => engine.call("predictions_csv", args, job)));
  };

  return (
    <section
      aria-label="Predict a file"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        // Dropped anywhere else, a file replaces the training data.
        event.preventDefault();
        event.stopPropagation();
        take(event.dataTransfer?.files[0]);
      }}
    >
      <div class="card-top">
        <h3>A file of new rows</h3>
        <p class="hint">Its columns are matched by name, in any order or case. It needs no target.</p>
      </div>
      <div class="cures">
        <FileButton handle="data-predict-file" onFiles={([picked]) => take(picked)}>
          {file ? "Choose another file" : "Choose a file"}
        </FileButton>
        {answer && (
          <button type="button" class="primary" disabled={query.isStale} onClick={() => save(file)}>
            Download CSV
          </button>
        )}
        {file && explaining.onRow && (
          <label class="order">
            Reasons for each row
            <select
              data-reason-count
              value={reasons}
              onChange={(event) => setReasons(Number(event.currentTarget.value))}
            >
              <option value={0}>None</option>
              {REASON_COUNTS.map((count) => (
                <option key={count} value={count}>
                  {count}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {fault && (
        <p class="message fault" role="alert">
          {fault}
        </p>
      )}
      {file && (
        <StoreContext.Provider value={file.choices}>
          <FileResult
            key={file.hash}
            name={file.name}
            hash={file.hash}
            query={query}
            explaining={explaining}
            onPage={setPage}
            onRanked={setRanked}
          />
        </StoreContext.Provider>
      )}
    </section>
  );
}
