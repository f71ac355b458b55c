/** A figure made of the workspace's own pieces. */

import type { Control } from "../engine/messages";
import { catalog, modelNamed, sourceNamed } from "../state/catalog";
import { only, useStore } from "../state/store";
import { BootStatus } from "../ui/Progress";
import { Field } from "../workspace/controls/Field";
import { Fields } from "../workspace/controls/Fields";
import { useFit } from "../workspace/shared/fit";
import { belongsToModel, choosingModel, choosingSource } from "../workspace/shared/setup";
import { Trouble } from "../workspace/shared/Trouble";
import { PictureCard } from "../workspace/stage/PictureCard";
import { ScoreTable } from "../workspace/stage/Scores";
import { Stage } from "../workspace/stage/Stage";
import { Timeline } from "../workspace/stage/Timeline";
import { Foot, Panels } from "./FigureParts";
import type { WorkspaceFigure } from "./lessons";

interface MenuProps {
  label: string;
  param: string;
  value: string | undefined;
  options: ({ id: string; name: string } | undefined)[];
  onChoose(id: string): void;
}

function Choices({ label, param, value, options, onChoose }: MenuProps) {
  if (options.length === 0) return null;
  return (
    <label class="field choice">
      <b>{label}</b>
      <select data-param={param} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option?.id} value={option?.id}>
            {option?.name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function WorkspacePanels({ figure }: { figure: WorkspaceFigure }) {
  const store = useStore();
  const fit = useFit();
  const run = fit.run.value;
  const panels = figure.show.filter((part) => part !== "scores" && part !== "timeline");
  const selection = run?.views.find((view) => view.kind === "selected_rows");
  const isNamed = (key: string) => figure.controls.includes(key);
  // A control that depends on one that the reader cannot move always applies.
  const named = (controls: Control[]) =>
    controls
      .filter(({ key }) => isNamed(key))
      .map((control) => ({ ...control, when: Object.keys(control.when).some(isNamed) ? control.when : {} }));
  // The lesson's numbers come from the defaults of its own version.
  const version = { v: figure.settings.v ?? null };
  const chooseModel = (id: string) => {
    const model = modelNamed(id);
    const original = id === figure.settings.model ? only(figure.settings, belongsToModel) : {};
    if (model) store.change({ ...choosingModel(store.settings.peek(), fit, model), ...original, ...version });
  };
  const chooseSource = (id: string) => {
    const source = sourceNamed(id);
    if (source) store.change({ ...choosingSource(store.settings.peek(), fit, source), ...version });
  };
  return (
    <>
      <Panels count={panels.length}>
        {panels.map((kind) => {
          if (kind === "main") return <Stage key={kind} />;
          return (
            <PictureCard
              key={kind}
              kind={kind}
              title={run?.views.find((view) => view.kind === kind)?.title ?? ""}
            />
          );
        })}
        {!panels.includes("main") && (
          <div class="panels-message">
            <BootStatus />
            <Trouble query={fit.run} />
          </div>
        )}
      </Panels>
      {selection && panels.includes("confusion") && !panels.includes(selection.kind) && (
        <PictureCard kind={selection.kind} title={selection.title} />
      )}
      <Foot>
        {figure.show.includes("timeline") && (
          <div class="timeline-place">
            <Timeline />
          </div>
        )}
        {figure.show.includes("scores") && (
          <div class="scores-place">
            {run && <ScoreTable run={{ ...run, scores: run.scores.slice(0, 1) }} />}
          </div>
        )}
        <div class="live-controls">
          <Choices
            label="Data"
            param="data"
            value={fit.source?.id}
            options={figure.sources.map(sourceNamed)}
            onChoose={chooseSource}
          />
          <Choices
            label="Model"
            param="model"
            value={fit.model?.id}
            options={figure.models.map(modelNamed)}
            onChoose={chooseModel}
          />
          <Fields controls={named([...(fit.model?.controls ?? []), ...catalog.shared_controls])} compact />
          {named(catalog.generator_controls).map(
            (control) => control.type === "slider" && <Field key={control.key} control={control} compact />,
          )}
        </div>
      </Foot>
    </>
  );
}
