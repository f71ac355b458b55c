/** A formula while it is typed. Python tries it at each key, and says what it gives or where it is wrong. */
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Formulas } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { type Settings, useStore } from "../../../state/store";
import { Trouble } from "../../shared/Trouble";

/** A column without a `name` is a new one. */
export interface Draft {
  subject: "filter" | "column";
  name?: string;
  formula: string;
}

interface Props {
  draft: Draft;
  settings: Settings;
  formulas?: Formulas;
  onClose(): void;
}

const WORDS = {
  filter: {
    label: "Keep rows where",
    example: 'such as age >= 18 and job != "student"',
    help: "Only these rows are explored and modelled. A file to predict keeps all its rows.",
  },
  column: {
    label: "Formula",
    example: "such as log(balance / `credit limit`)",
    help: "The formula is saved with the model, and calculated for new rows too.",
  },
};

/** Python counts code points, where a string's own indices count halves of some. */
function Marked({ text, place: [start, stop] }: { text: string; place: [number, number] }) {
  const letters = [...text];
  return (
    <code>
      {letters.slice(Math.max(0, start - 40), start).join("")}
      <mark>{letters.slice(start, stop).join("") || " "}</mark>
      {letters.slice(stop, stop + 40).join("")}
    </code>
  );
}

export function FormulaForm({ draft, settings, formulas, onClose }: Props) {
  const id = useId();
  const store = useStore();
  const input = useRef<HTMLInputElement>(null);
  const [name, setName] = useState(draft.name ?? "");
  const [formula, setFormula] = useState(draft.formula);
  const [isSubmitted, setSubmitted] = useState(false);
  const [isFilter, isNew, isTyped] = [draft.subject === "filter", draft.name === undefined, !!formula.trim()];
  const ofFilter = useQuery("try_filter", isTyped && isFilter ? { settings, formula } : undefined);
  const ofColumn = useQuery(
    "try_column",
    isTyped && !isFilter ? { settings, name, formula, is_new: isNew } : undefined,
  );
  const query = isFilter ? ofFilter : ofColumn;
  const trial = isTyped ? query.value : undefined;
  const { label, example, help } = WORDS[draft.subject];

  useLayoutEffect(() => input.current?.focus(), []);
  // Enter may come before the trial of the last key.
  useLayoutEffect(() => {
    if (!isSubmitted || query.isStale) return;
    setSubmitted(false);
    if (!trial?.changes) return input.current?.focus();
    store.change(trial.changes);
    onClose();
  }, [isSubmitted, query.isStale]);

  const insert = (menu: HTMLSelectElement) => {
    const box = input.current;
    if (!box) return;
    box.setRangeText(menu.value, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    setFormula(box.value);
    menu.value = "";
    box.focus();
  };
  const menu = (title: string, texts: string[] = []) => (
    <select aria-label={title} onChange={({ currentTarget }) => insert(currentTarget)}>
      <option value="">{title}</option>
      {texts.map((text) => (
        <option key={text}>{text}</option>
      ))}
    </select>
  );
  return (
    <form
      class="formula-form"
      aria-label={isFilter ? "Filter" : "New column"}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        setSubmitted(isTyped);
      }}
    >
      {!isFilter && (
        <label>
          Name
          <input
            type="text"
            value={name}
            readOnly={!isNew}
            maxLength={100}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
      )}
      <label class="formula-text">
        {label}
        <input
          ref={input}
          type="text"
          data-param={isFilter ? "data.filter" : "data.derive"}
          value={formula}
          placeholder={example}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-describedby={id}
          aria-invalid={!!trial?.place}
          onInput={({ currentTarget }) => setFormula(currentTarget.value)}
        />
      </label>
      {menu("Insert a column", formulas?.spellings)}
      {menu(
        "Insert a function",
        formulas?.functions.map((name) => `${name}(`),
      )}
      <button type="submit">{isFilter || !isNew ? "Apply" : "Add"}</button>
      <button type="button" class="quiet" onClick={onClose}>
        Cancel
      </button>
      <p id={id} role="status" class={trial ? undefined : "hint"}>
        {trial?.place && <Marked text={formula} place={trial.place} />}
        {trial ? [trial.message, ...trial.notes].join(" ") : help}
      </p>
      <Trouble query={query} />
    </form>
  );
}
