import type { Control } from "../../engine/messages";
import { useStore } from "../../state/store";
import { useFit } from "../shared/fit";
import { defaultOf } from "../shared/setup";
import { Field } from "./Field";
import { Members } from "./Members";

interface Props {
  controls: Control[];
  /** Comes before each key, as `members.0.` does for the settings of a member. */
  prefix?: string;
  compact?: boolean;
}

const settingsOfMember = (controls: Control[], prefix: string) => (
  <Fields controls={controls} prefix={prefix} compact />
);

/** Those of the controls that apply to the task, to the data and to the values of the others. */
export function Fields({ controls, prefix = "", compact }: Props) {
  const fit = useFit();
  const settings = useStore().settings.value;
  const own = controls
    .filter((control) => control.tasks.includes(fit.task))
    .map((control) => ({ ...control, key: prefix + control.key }));
  const values = Object.fromEntries(
    own.map((control) => [control.key, settings[control.key] ?? defaultOf(control, fit)]),
  );
  const applies = (control: Control) =>
    (!control.needs || fit.description.value?.holds.includes(control.needs)) &&
    Object.entries(control.when).every(([other, allowed]) => allowed.includes(values[prefix + other]));
  return (
    <>
      {own
        .filter(applies)
        .map((control) =>
          control.type === "members" ? (
            <Members key={control.key} control={control} settingsOf={settingsOfMember} />
          ) : (
            <Field key={control.key} control={control} fallback={defaultOf(control, fit)} compact={compact} />
          ),
        )}
    </>
  );
}
