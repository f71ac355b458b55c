/** A figure that pyml/workbench/lessons/figures computes for one lesson. */
import { Figure } from "../charts/Figure";
import type { Interaction } from "../charts/interaction";
import { useQuery } from "../state/query";
import { useStore } from "../state/store";
import { BootStatus } from "../ui/Progress";
import { Field } from "../workspace/controls/Field";
import { SaveMenu } from "../workspace/export/SaveMenu";
import { Trouble } from "../workspace/shared/Trouble";
import { Foot, Panels } from "./FigureParts";
import type { OwnFigure } from "./lessons";

export function OwnPanels({ figure, isAwake }: { figure: OwnFigure; isAwake: boolean }) {
  const store = useStore();
  const { name, panels, controls } = figure;
  const args = isAwake ? { name, settings: store.settings.value } : undefined;
  const query = useQuery("lesson_figure", args);
  const interaction: Interaction = {
    onPick: (pick) => store.change(pick),
    onDrag: ({ action }, x, y) => store.change({ [action]: `${x},${y}` }),
  };
  return (
    <>
      <Panels count={panels.length}>
        {panels.map((title, index) => {
          const picture = query.value?.pictures[index];
          return (
            <div key={title} class={query.isStale ? "card stale" : "card"}>
              <div class="card-top">
                <h3>{title}</h3>
                {picture && <SaveMenu />}
              </div>
              {picture && <Figure kind={`${name}.${index}`} picture={picture} {...interaction} />}
            </div>
          );
        })}
        <div class="panels-message">
          <BootStatus />
          <Trouble query={query} />
        </div>
      </Panels>
      <Foot>
        <p class="live-numbers" aria-live="polite">
          {query.value?.readout}
        </p>
        <div class="live-controls">
          {controls.map(
            (control) => control.type !== "members" && <Field key={control.key} control={control} compact />,
          )}
        </div>
      </Foot>
    </>
  );
}
