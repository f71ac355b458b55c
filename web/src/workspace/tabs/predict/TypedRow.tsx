import { signal } from "@preact/signals";
import { useId } from "preact/hooks";
import { colourOf } from "../../../charts/tones";
import type { Field, RowAnswer } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import type { Settings } from "../../../state/store";
import { useDataName } from "../../shared/dataName";
import { Trouble } from "../../shared/Trouble";
import { TypedReasons } from "../explain/TypedReasons";
import { Notes } from "./Notes";

/** What was typed, and for which data. It outlasts the tab, and never enters the link. */
const typed = signal({ data: "", cells: new Map<string, string>() });

function Input({ field, value, onInput }: { field: Field; value: string; onInput(text: string): void }) {
  const id = useId();
  return (
    <div class="predict-field">
      <label for={id}>{field.name}</label>
      <input
        id={id}
        type="text"
        value={value}
        list={`${id}-choices`}
        placeholder="unknown"
        autocomplete="off"
        spellcheck={false}
        aria-describedby={`${id}-hint`}
        data-column={field.name}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <span id={`${id}-hint`} class="hint">
        {field.hint}
      </span>
      {field.choices.length > 0 && (
        <datalist id={`${id}-choices`}>
          {field.choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </div>
  );
}

function Answer({ answer }: { answer: RowAnswer }) {
  return (
    <>
      <p>
        <span class="hint">{answer.subject}</span>
        <strong data-prediction={answer.value ?? ""}>{answer.text}</strong>
      </p>
      <dl>
        {answer.details.map(({ label, text, share, tone = -1 }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="number">{text}</dd>
            {share !== undefined && (
              <dd class="share" aria-hidden="true">
                <span style={{ width: `${100 * share}%`, background: colourOf(tone) }} />
              </dd>
            )}
          </div>
        ))}
      </dl>
      <Notes notes={answer.notes} />
    </>
  );
}

export function TypedRow({ fields, settings }: { fields: Field[]; settings?: Settings }) {
  const data = useDataName();
  const cells = typed.value.data === data ? typed.value.cells : new Map<string, string>();
  const keep = (cells: Map<string, string>) => {
    typed.value = { data, cells };
  };
  const cellOf = ({ name, typical }: Field) => cells.get(name) ?? typical;
  const row = Object.fromEntries(fields.map((field) => [field.name, cellOf(field)]));
  const answer = useQuery("predict_row", settings && { settings, row });
  return (
    <section aria-label="Predict one row">
      <div class="card-top">
        <h3>One row</h3>
        <p class="hint">Fields start at typical training values. Empty one that you do not know.</p>
        {cells.size > 0 && (
          <button type="button" onClick={() => keep(new Map())}>
            Reset
          </button>
        )}
      </div>
      <div class="typed-row">
        <div class="predict-fields">
          {fields.map((field) => (
            <Input
              key={field.name}
              field={field}
              value={cellOf(field)}
              onInput={(text) => keep(new Map(cells).set(field.name, text))}
            />
          ))}
        </div>
        <div class={answer.isStale ? "predict-answer pending" : "predict-answer"} aria-live="polite">
          {answer.value && <Answer answer={answer.value} />}
          {answer.value?.retypings.map(({ label, changes }) => {
            const retyped = Object.entries(changes).map(([name, text]) => [name, text ?? ""] as const);
            return (
              <button
                key={retyped.join()}
                type="button"
                onClick={() => keep(new Map([...cells, ...retyped]))}
              >
                {label}
              </button>
            );
          })}
          <Trouble query={answer} />
        </div>
      </div>
      <TypedReasons settings={settings} row={row} />
    </section>
  );
}
