import type { Control, Description, Task } from "../../engine/messages";
import { catalog } from "../../state/catalog";
import { useStore } from "../../state/store";
import { Field } from "../controls/Field";
import { Fields } from "../controls/Fields";
import { useFit } from "../shared/fit";
import { useHidden } from "../shared/hidden";
import { GoalPicker } from "./GoalPicker";
import { FileFacts } from "./opening/FileFacts";
import { ProjectName } from "./ProjectName";
import { SourcePicker } from "./SourcePicker";
import { TargetPicker } from "./TargetPicker";

const shared = (...keys: string[]) => catalog.shared_controls.filter((control) => keys.includes(control.key));

/** A random split of classes keeps their shares, and says so. */
const splitMethods = (task: Task): Control[] =>
  shared("split.by").map((control) => {
    if (control.type !== "choice" || task !== "classification") return control;
    const options = [...new Map(control.options).set("random", "At random, stratified")];
    return { ...control, options };
  });

function RowCount({ description }: { description: Description }) {
  const { rows, rows_in_use, is_sample, columns } = description;
  const part =
    rows_in_use < rows ? `${is_sample ? "Sample: " : ""}${rows_in_use.toLocaleString("en")} of ` : "";
  return (
    <span class="count" data-rows={rows}>
      {`${part}${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"} × ${columns.length}`}
    </span>
  );
}

/** A sample, the dropping of repeated rows and a filter come from buttons elsewhere. Here they are undone. */
function RowsInUse({ description }: { description: Description }) {
  const store = useStore();
  const { is_sample, rows_in_use, rows_filtered, rows } = description;
  if (rows_in_use === rows) return null;
  const [key, words] = is_sample
    ? ["data.sample", "The model sees a random sample"]
    : rows_in_use < rows_filtered
      ? ["data.duplicates", "Repeated rows are left out"]
      : ["data.filter", "A filter chooses the rows"];
  return (
    <p class="file-notes">
      <span>{words}</span>
      <button type="button" onClick={() => store.change({ [key]: null })}>
        Undo
      </button>
    </p>
  );
}

function SplitColumn({ description }: { description: Description }) {
  const by = useStore().settings.value["split.by"];
  if (by !== "group" && by !== "time") return null;
  const columns = description.columns.filter(
    ({ kind }) => by === "group" || kind === "number" || kind === "date",
  );
  const options = columns.map(({ name }): [string, string] => [name, name]);
  const help = `The column that holds each row's ${by}.`;
  const common = { key: "split.column", label: "Column", help, default: "", tasks: [], when: {} };
  return <Field control={{ ...common, type: "choice", options: [["", "Choose"], ...options] }} compact />;
}

export function DataPanel() {
  const { source, dataTask, description: query } = useFit();
  const isHidden = useHidden();
  const description = query.value;
  const isTable = source?.kind === "example" || source?.kind === "file";
  const generating = source?.kind === "generator" ? catalog.generator_controls : [];
  return (
    <section class="panel" aria-labelledby="data-title">
      <div class="panel-title">
        <h2 id="data-title">Data</h2>
        {description && <RowCount description={description} />}
      </div>
      {!isHidden("sources") && <SourcePicker />}
      <ProjectName />
      {isTable && (source.kind === "file" ? <FileFacts /> : <p class="about">{source.about}</p>)}
      {isTable && description && !isHidden("data.target") && <TargetPicker description={description} />}
      {description && <RowsInUse description={description} />}
      <div class="two-columns">
        {generating.map(
          (control) =>
            control.type === "slider" &&
            control.tasks.includes(dataTask) && <Field key={control.key} control={control} compact />,
        )}
      </div>
      {isTable && <GoalPicker />}
      <details>
        <summary>{isTable ? "Split, seed and preparation" : "Split, labels and seed"}</summary>
        <Fields controls={[...shared("split.test"), ...(isTable ? splitMethods(dataTask) : [])]} />
        {isTable && description && <SplitColumn description={description} />}
        <Fields controls={shared("data.labelled", "seed", ...(isTable ? ["prep.select", "prep.pca"] : []))} />
      </details>
    </section>
  );
}
