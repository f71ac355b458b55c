import { useId } from "preact/hooks";
import type { Menu } from "../../engine/messages";

export function ReadingMenu({ menu, onChoose }: { menu: Menu; onChoose(value: string): void }) {
  const id = useId();
  return (
    <div class="field choice">
      <label for={id}>{menu.label}</label>
      <select
        id={id}
        data-param={menu.setting}
        value={menu.value ?? ""}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {!menu.value && <option value="">Choose…</option>}
        {menu.choices.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
