import { useId } from "preact/hooks";
import type { Choice as ChoiceControl } from "../../../engine/messages";
import { useStore } from "../../../state/store";
import { useHidden } from "../../shared/hidden";

/** A value that belongs to another model or task gives way to the one that Python took in its place. */
function Choice({ control }: { control: ChoiceControl }) {
  const id = useId();
  const store = useStore();
  const { key, label, help, options } = control;
  const given = store.settings.value[key];
  return (
    <div class="tab-menu" title={help}>
      <label for={id}>{label}</label>
      <select
        id={id}
        data-param={key}
        value={options.some(([value]) => value === given) ? given : control.default}
        onChange={(event) => store.change({ [key]: event.currentTarget.value || null })}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** The menus of a study. */
export function Menus({ controls }: { controls: ChoiceControl[] }) {
  const isHidden = useHidden();
  return (
    <>{controls.map((control) => !isHidden(control.key) && <Choice key={control.key} control={control} />)}</>
  );
}
