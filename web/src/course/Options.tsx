import { Prose } from "./Prose";

interface Props {
  options: string[];
  chosen: number | undefined;
  onChoose(option: number): void;
}

/** The answers to choose from, as typeset text. */
export function Options({ options, chosen, onChoose }: Props) {
  return (
    <div class="options">
      {options.map((html, option) => (
        <button
          key={html}
          type="button"
          data-option={option}
          aria-pressed={option === chosen}
          onClick={() => onChoose(option)}
        >
          <Prose html={html} />
        </button>
      ))}
    </div>
  );
}
