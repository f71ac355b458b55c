/** The inner models of an ensemble: which they are, and each one's own settings. */

import type { ComponentChildren } from "preact";
import type { Control, Members as MembersControl } from "../../engine/messages";
import { catalog, modelNamed } from "../../state/catalog";
import { type Changes, type Settings, unsetting, useStore } from "../../state/store";
import { Icon } from "../../ui/Icon";
import { useFit } from "../shared/fit";
import { useHidden } from "../shared/hidden";

/** Lists the members anew. Each takes along the settings of the position that it came `from`, if any. */
function relisting(settings: Settings, slot: string, members: { id: string; from?: number }[]): Changes {
  const moved = members.flatMap(({ from }, position) =>
    Object.entries(settings)
      .filter(([key]) => key.startsWith(`${slot}.${from}.`))
      .map(([key, value]) => [key.replace(`${slot}.${from}.`, `${slot}.${position}.`), value]),
  );
  return {
    ...unsetting(settings, (key) => key.startsWith(`${slot}.`)),
    ...Object.fromEntries(moved),
    [slot]: members.map(({ id }) => id).join(","),
  };
}

interface Props {
  control: MembersControl;
  /** Draws the settings of one member, whose keys start with `prefix`. */
  settingsOf(controls: Control[], prefix: string): ComponentChildren;
}

export function Members({ control, settingsOf }: Props) {
  const store = useStore();
  const { task } = useFit();
  const isHidden = useHidden();
  const { key: slot, label, help, fewest, most } = control;
  if (isHidden(slot)) return null;
  const ids = (store.settings.value[slot] ?? control.default).split(",").filter(Boolean).slice(0, most);
  const members = ids.map((id, from) => ({ id, from }));
  const candidates = catalog.models.filter((model) => model.can_be_member && model.tasks.includes(task));
  const relist = (list: { id: string; from?: number }[]) =>
    store.change(relisting(store.settings.peek(), slot, list));
  const fresh = candidates.find((model) => !ids.includes(model.id)) ?? candidates[0];
  return (
    <fieldset class="members">
      <legend>{label}</legend>
      <p class="hint">{help}</p>
      {members.map(({ id, from }) => {
        const controls = modelNamed(id)?.controls.filter((inner) => !inner.key.includes(".")) ?? [];
        return (
          <div key={from} class="member">
            <select
              data-param={most === 1 ? slot : `${slot}.${from}`}
              aria-label={`${label} ${from + 1}`}
              value={id}
              onChange={({ currentTarget }) =>
                relist(members.map((member) => (member.from === from ? { id: currentTarget.value } : member)))
              }
            >
              {candidates.map((model) => (
                <option key={model.id} value={model.id}>
                  {model.name}
                </option>
              ))}
            </select>
            {members.length > fewest && (
              <button
                type="button"
                class="quiet"
                aria-label={`Remove ${label} ${from + 1}`}
                onClick={() => relist(members.filter((member) => member.from !== from))}
              >
                <Icon name="remove" />
              </button>
            )}
            {controls.length > 0 && (
              <details>
                <summary>Settings</summary>
                {settingsOf(controls, `${slot}.${from}.`)}
              </details>
            )}
          </div>
        );
      })}
      {members.length < most && fresh && (
        <button
          type="button"
          aria-label={`Add to ${label}`}
          onClick={() => relist([...members, { id: fresh.id }])}
        >
          Add
        </button>
      )}
    </fieldset>
  );
}
