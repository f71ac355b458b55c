/** One setting of the store, as the catalog describes it. */
import { useId } from "preact/hooks";
import type { Choice as ChoiceControl, Control, Members as MembersControl } from "../../engine/messages";
import { useStore } from "../../state/store";
import { useHidden } from "../shared/hidden";
import { Slider } from "./Slider";

interface Props {
  control: Exclude<Control, MembersControl>;
  /** The value when the settings have none, if that is not the control's own default. */
  fallback?: string;
  /** Shows the sentence of help only on hover and to screen readers. */
  compact?: boolean;
}

function Options({ control, value }: { control: ChoiceControl; value: string }) {
  const isListed = control.options.some(([option]) => option === value);
  const options = isListed
    ? control.options
    : [...control.options, [value, value.length > 16 ? "Custom" : value]];
  return (
    <>
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </>
  );
}

export function Field({ control, fallback = control.default, compact = false }: Props) {
  const id = useId();
  const store = useStore();
  const isHidden = useHidden();
  const { key, type, label, help } = control;
  if (isHidden(key)) return null;
  const value = store.settings.value[key] ?? fallback;
  const set = (text: string, gesture?: string) => store.change({ [key]: text }, gesture);
  const common = { id, "data-param": key, "aria-describedby": `${id}-help` };
  return (
    <div class={`field ${type}`} title={compact ? help : undefined}>
      <label for={id}>{label}</label>
      {control.type === "slider" && (
        <Slider id={id} control={control} value={value} onValue={(text) => set(text, key)} />
      )}
      {control.type === "choice" && (
        <select {...common} value={value} onChange={(event) => set(event.currentTarget.value)}>
          <Options control={control} value={value} />
        </select>
      )}
      {control.type === "switch" && (
        <input
          {...common}
          type="checkbox"
          checked={["true", "1"].includes(value.toLowerCase())}
          onChange={(event) => set(String(event.currentTarget.checked))}
        />
      )}
      <p id={`${id}-help`} class="hint" hidden={compact}>
        {help}
      </p>
    </div>
  );
}
