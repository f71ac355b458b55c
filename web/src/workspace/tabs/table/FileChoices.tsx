/** The guesses that hold for the whole file, and every override in force with the way to undo it. */
import { useId } from "preact/hooks";
import type { Reading } from "../../../engine/messages";
import { type Changes, groupOf, useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { ReadingMenu } from "../../shared/ReadingMenu";
import { parsed } from "./overrides";

interface Props {
  reading?: Reading;
  onChange(changes: Changes): void;
}

const MOST_LETTERS = 60;

/** What is typed goes to Python as it is, which explains anything that is no number. */
function Typed(props: { label: string; setting: string; text: string; onText(text: string): void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <input
        key={props.text}
        id={id}
        type="text"
        data-param={props.setting}
        defaultValue={props.text}
        placeholder="none"
        onChange={({ currentTarget }) => props.onText(currentTarget.value.trim())}
      />
    </div>
  );
}

function worded(key: string, text: string): string {
  const value = parsed(text);
  const isByColumn = value?.constructor === Object;
  const words = isByColumn
    ? Object.entries(value as object)
        .map((pair) => pair.join(" → "))
        .join("; ")
    : text;
  const short = words.length > MOST_LETTERS ? `${words.slice(0, MOST_LETTERS)}…` : words;
  return `${key.slice("read.".length).replaceAll("_", " ")}: ${short}`;
}

export function FileChoices({ reading, onChange }: Props) {
  const given = Object.entries(useStore().settings.value).filter(([key]) => groupOf(key) === "read");
  return (
    <section class="file-choices" aria-label="How the file is read">
      <h3>How the file is read</h3>
      {reading && (
        <div class="reading-fields">
          {reading.menus.map((menu) => (
            <ReadingMenu
              key={menu.setting}
              menu={menu}
              onChoose={(value) => onChange({ [menu.setting]: value })}
            />
          ))}
          <Typed
            label="Lines above"
            setting="read.skip_rows"
            text={String(reading.skip_rows)}
            onText={(text) => onChange({ "read.skip_rows": text || "0" })}
          />
          <Typed
            label="Lines to skip"
            setting="read.skip_lines"
            text={reading.skip_lines.join(", ")}
            onText={(text) => onChange({ "read.skip_lines": `[${text.split(/[\s,;]+/).filter(Boolean)}]` })}
          />
        </div>
      )}
      {given.length > 0 && (
        <div class="chips">
          <span class="hint">Your choices</span>
          {given.map(([key, text]) => (
            <button
              key={key}
              type="button"
              aria-label={`Undo ${worded(key, text)}`}
              onClick={() => onChange({ [key]: null })}
            >
              {worded(key, text)}
              <Icon name="remove" />
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
