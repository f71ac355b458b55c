/** Ticks for the parts that an embedded page leaves out. */
import { catalog } from "../../state/catalog";

interface Props {
  hidden: string[];
  onChange(hidden: string[]): void;
}

export function EmbedChoices({ hidden, onChange }: Props) {
  const toggle = (name: string) =>
    onChange(hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name]);
  return (
    <details class="embed-choices">
      <summary>What the embedded page hides</summary>
      {Object.entries(catalog.parts).map(([name, label]) => (
        <label key={name}>
          <input type="checkbox" checked={hidden.includes(name)} onChange={() => toggle(name)} />
          {label}
        </label>
      ))}
    </details>
  );
}
