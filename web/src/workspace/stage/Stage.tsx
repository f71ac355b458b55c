/** The main picture. Where no model can be fitted, it shows the rows alone and says why. */
import { useRef } from "preact/hooks";
import { Figure } from "../../charts/Figure";
import type { Focus } from "../../charts/interaction";
import type { MainPicture } from "../../engine/messages";
import { useQuery } from "../../state/query";
import { BootStatus } from "../../ui/Progress";
import { SaveMenu } from "../export/SaveMenu";
import { useExplaining } from "../shared/explaining";
import { useFit, useProbe } from "../shared/fit";
import { useHidden } from "../shared/hidden";
import { Trouble } from "../shared/Trouble";
import { AxesPicker } from "./AxesPicker";
import { DrawingSurface } from "./drawing/DrawingSurface";
import { DrawingTools } from "./drawing/DrawingTools";
import { EditPoints } from "./drawing/EditPoints";
import { useEditor } from "./drawing/editor";

/** Below the results, a fault of the fit has been shown already. */
export function Stage({ isBelowResults }: { isBelowResults?: boolean }) {
  const { run, settings, interaction, focus, model, source } = useFit();
  const probe = useProbe();
  const explaining = useExplaining();
  const isHidden = useHidden();
  const sketch = useQuery("sketch", run.error || run.isStopped ? { settings } : undefined);
  const isStale = run.isStale || (!run.value && sketch.isStale);
  // The last picture stays up while the rows alone are on their way, so that a stroke is never cut short.
  const last = useRef<MainPicture | undefined>(undefined);
  if (!run.isStored && (run.value || !isStale))
    last.current = run.value ? run.value.main : (sketch.value ?? undefined);
  const main = run.isStored ? run.value?.main : last.current;
  const editor = useEditor();
  const isDrawing = source?.kind === "drawn" && !isHidden("draw");
  const frame = isDrawing && main?.plot.x.label === "x" && main.plot.y.label === "y" && main.plot;
  const canEdit = source?.kind === "generator" && !["draw", "data", "sources"].some(isHidden);
  const onFocus = (place: Focus | undefined) => {
    focus.value = place;
  };
  return (
    <section
      class={`card stage${isStale ? " stale" : ""}${isDrawing ? " drawing" : ""}`}
      aria-label="Main picture"
    >
      <div class="card-top">
        <h2>{run.value && (run.value.code ? "Your code" : model?.name)}</h2>
        {main?.axes && !isHidden("axes") && <AxesPicker axes={main.axes} />}
        {main && canEdit && <EditPoints />}
        {main && <SaveMenu />}
      </div>
      {isDrawing && <DrawingTools editor={editor} />}
      {main && (
        <Figure
          kind={main.kind}
          picture={main.plot}
          {...interaction}
          {...(!isDrawing && explaining)}
          litLayers={probe?.layers}
          onFocus={onFocus}
          over={(scales) => frame && <DrawingSurface {...{ editor, frame, scales, isStale, onFocus }} />}
        />
      )}
      {probe?.text && (
        <p class="readout" data-probe>
          {probe.text}
        </p>
      )}
      <div class={main ? "stage-message" : "stage-message alone"}>
        {!isBelowResults && <BootStatus />}
        {!isBelowResults && <Trouble query={run} />}
      </div>
    </section>
  );
}
