import { engine, wheelUrl } from "../../engine/client";
import { projectFile } from "../../projects/exporting";
import { storedProject } from "../../projects/storedProject";
import { catalog } from "../../state/catalog";
import { download } from "../../state/download";
import { saving, stemOf } from "../../state/downloadResult";
import type { Job } from "../../state/query";
import { type Settings, useStore } from "../../state/store";
import { openRow } from "../shared/explaining";
import { ofModel } from "../shared/finished";
import { workspaceCode } from "../shared/userCode";
import { exportFault } from "./exportFault";
import { report } from "./report";

const calling = (method: "export_rows" | "export_model") => (settings: Settings, job: Job) =>
  engine.call(method, { settings: ofModel(settings) }, job);

const EXPORTS = [
  {
    id: "rows",
    label: "Rows with results",
    about: "CSV of every row, with what the model says of it",
    ending: "csv",
    type: "text/csv",
    make: calling("export_rows"),
  },
  {
    id: "model",
    label: "Model",
    about: "JSON with its preparation, for pyml.load",
    ending: "json",
    type: "application/json",
    make: calling("export_model"),
  },
  {
    id: "script",
    label: "Python script",
    about: "Fits it again and prints these scores",
    ending: "py",
    type: "text/x-python",
    make: (settings: Settings, job: Job) =>
      engine.call("export_script", { settings: ofModel(settings), row: openRow.peek() }, job),
  },
  {
    id: "report",
    label: "Report",
    about: "One HTML file with scores and pictures",
    ending: "html",
    type: "text/html",
    make: report,
  },
  {
    id: "project",
    label: "Project",
    about: "Data, settings and compared runs, to open here again",
    ending: "json",
    type: "application/json",
    make: projectFile,
  },
];

async function exportData(settings: Settings): Promise<void> {
  exportFault.value = "";
  const bytes = await engine.findFile(settings["data.file"]);
  if (bytes)
    download(
      settings["data.name"] ?? "data",
      new Blob([bytes as BlobPart], { type: "application/octet-stream" }),
    );
  else exportFault.value = "The file is not on this device.";
}

export default function ExportChoices() {
  const settings = useStore().settings.value;
  const stem = stemOf(
    storedProject.value?.name ?? settings["data.name"] ?? settings.data ?? catalog.default_source,
  );
  return (
    <>
      {workspaceCode.value && (
        <p class="notice" role="note">
          These export the library's model, not your code. Only a project also holds your code.
        </p>
      )}
      {EXPORTS.map(({ id, label, about, ending, type, make }) => (
        <button
          key={id}
          type="button"
          class="quiet export-choice"
          data-export={id}
          onClick={async () => {
            exportFault.value = "";
            exportFault.value = await saving(`${stem}-${id}.${ending}`, type, (job) => make(settings, job));
          }}
        >
          {label}
          <small>{about}</small>
        </button>
      ))}
      {settings.data === "file" && (
        <button
          type="button"
          class="quiet export-choice"
          data-export="data"
          onClick={() => exportData(settings)}
        >
          Data file
          <small>As it was opened or pasted, for the script to read</small>
        </button>
      )}
      <p class="hint">
        {"view.step" in settings && "These hold the finished model, not this step of the timeline. "}
        {settings.data === "file" &&
          "A project holds your file, and a model or a report can reveal its rows. "}
        To run a model or a script, install{" "}
        <a href={wheelUrl} download>
          the pyml package
        </a>{" "}
        with pip.
      </p>
    </>
  );
}
