import { useQuery } from "../../../state/query";
import { Field } from "../../controls/Field";
import { useFinished } from "../../shared/finished";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { NewFile } from "./NewFile";
import { TypedRow } from "./TypedRow";
import "./predict.css";

export default function Predict() {
  const { run, settings } = useFit();
  const finished = useFinished();
  const form = useQuery("prediction_form", finished && { settings: finished });
  if (!run.value && !run.isStale) return <p class="message">There is no fitted model to predict with yet.</p>;
  if (!form.value) return <Trouble query={form} />;
  const { fields, sample, controls } = form.value;
  // The form's columns must be this model's before a row is sent to it.
  const ready = form.isStale ? undefined : finished;
  return (
    <div class="predict">
      {(sample || "view.step" in settings) && (
        <p class="hint">
          {sample}{" "}
          {"view.step" in settings && "Predictions come from the finished model, not from this step."}
        </p>
      )}
      {controls.map((control) => (
        <Field key={control.key} control={control} />
      ))}
      <TypedRow fields={fields} settings={ready} />
      <NewFile settings={ready} isSample={!!sample} />
    </div>
  );
}
