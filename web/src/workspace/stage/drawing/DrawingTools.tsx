/** The tools, the classes, and undo. */
import { Swatch } from "../../../charts/Legend";
import { useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { useFit } from "../../shared/fit";
import { choosingTask } from "../../shared/setup";
import type { Editor, Tool } from "./editor";
import { CLASSES } from "./points";
import "./drawing.css";

const TOOLS: [Tool, name: string, help: string][] = [
  ["add", "Add", "Click or tap to add a point; drag one to move it."],
  ["spray", "Spray", "Drag to scatter many points."],
  ["move", "Move", "Drag a point. Elsewhere, see what the model says there."],
  ["erase", "Erase", "Drag over points to erase them."],
];

function Classes({ editor }: { editor: Editor }) {
  return (
    <fieldset class="segments palette" aria-label="Class of new points">
      {[...CLASSES, ""].map((label) => (
        <button
          key={label}
          type="button"
          data-class={label}
          aria-label={label ? `Class ${label}` : "Unlabelled"}
          title={`${label ? `Class ${label}` : "Unlabelled"} (key ${CLASSES.indexOf(label) + 1})`}
          aria-pressed={label === editor.label.value}
          disabled={editor.isCurve}
          onClick={() => editor.chooseLabel(label)}
        >
          <Swatch tone={CLASSES.indexOf(label)} />
          <span>{label || "?"}</span>
        </button>
      ))}
    </fieldset>
  );
}

/** Labels stay in the link while it is a curve, so switching back loses nothing. */
function Kind({ editor }: { editor: Editor }) {
  const store = useStore();
  const fit = useFit();
  const choose = (isCurve: boolean) =>
    store.change({
      ...choosingTask(store.settings.peek(), fit, isCurve ? "regression" : "classification"),
      "data.task": isCurve ? "regression" : null,
      "data.target": null,
    });
  return (
    <select
      data-param="data.task"
      aria-label="What to draw"
      value={editor.isCurve ? "regression" : "classification"}
      onChange={(event) => choose(event.currentTarget.value === "regression")}
    >
      <option value="classification">Classes</option>
      <option value="regression">Curve</option>
    </select>
  );
}

export function DrawingTools({ editor }: { editor: Editor }) {
  const actions = [
    { name: "Undo", icon: "undo", act: editor.undo, isIdle: editor.past.value.length === 0 },
    { name: "Redo", icon: "redo", act: editor.redo, isIdle: editor.future.value.length === 0 },
    { name: "Clear", icon: "bin", act: editor.clear, isIdle: !editor.text },
  ] as const;
  return (
    <fieldset class="drawing-tools" aria-label="Drawing tools" onKeyDown={editor.onShortcut}>
      <div class="segments">
        {TOOLS.map(([tool, name, help]) => (
          <button
            key={tool}
            type="button"
            data-tool={tool}
            title={help}
            aria-pressed={tool === editor.tool.value}
            onClick={() => {
              editor.tool.value = tool;
            }}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="segments history">
        {actions.map(({ name, icon, act, isIdle }) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            title={name}
            aria-disabled={isIdle}
            onClick={act}
          >
            <Icon name={icon} />
          </button>
        ))}
      </div>
      <Classes editor={editor} />
      <Kind editor={editor} />
    </fieldset>
  );
}
