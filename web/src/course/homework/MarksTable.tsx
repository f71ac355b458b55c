/** A row for each file, which opens to show its answers and code. All that comes from a file is shown as text. */
import { useState } from "preact/hooks";
import { Listing } from "../../editor/Listing";
import type { ClassRow, GivenAnswer, Homework } from "../../engine/messages";
import type { LabResult } from "../labs/checkLab";
import { Prose } from "../Prose";
import { LABS, QUESTIONS } from "./assignment";
import { type ClassFiles, type HandedFile, isSame } from "./classFiles";

/** Colouring more than this would freeze the page. */
const MOST_LISTED = 50_000;

interface Props {
  homework: Homework;
  marking: ClassFiles;
  seconds: number;
}

function Answer({ id, answer }: { id: string; answer: GivenAnswer }) {
  const { ask, options } = QUESTIONS[id];
  return (
    <>
      <Prose html={ask} values={answer.values} />
      <dl>
        <dt>Answer</dt>
        <dd>
          {answer.option === undefined ? (answer.typed ?? "None") : <Prose html={options[answer.option]} />}
        </dd>
        <dt>Right answer</dt>
        <dd>{options.length > 0 ? <Prose html={options[0]} /> : (answer.expected ?? "Not known")}</dd>
      </dl>
    </>
  );
}

function Findings({ result }: { result: LabResult }) {
  return (
    <dl>
      {result.functions.map(({ function: name, state, checks, fault, failure }) => (
        <>
          <dt>
            <code>{name}</code>
          </dt>
          <dd>
            {state === "blank"
              ? "Not written."
              : `Passes ${checks.filter(Boolean).length} of ${checks.length} checks. ${fault ?? failure?.message ?? ""}`}
          </dd>
        </>
      ))}
    </dl>
  );
}

function Details({ homework, marking, seconds, file }: Props & { file: HandedFile }) {
  return (
    <div class="homework-details">
      {homework.questions.map(({ id, label }) => (
        <section key={id}>
          <h3>{label}</h3>
          <Answer id={id} answer={file.answers[id]} />
        </section>
      ))}
      {homework.labs.map(({ id, label }) => (
        <section key={id}>
          <h3>
            {label}: {LABS[id].title}
          </h3>
          {file.checked[id] && <Findings result={file.checked[id]} />}
          {id in file.code ? (
            <Listing path={label} text={file.code[id].slice(0, MOST_LISTED)} />
          ) : (
            <p>No code.</p>
          )}
          {file.code[id]?.length > MOST_LISTED && (
            <p class="notice">The rest of the code is too long to show.</p>
          )}
        </section>
      ))}
      {Object.keys(file.checked).length > 0 && (
        <button
          type="button"
          disabled={marking.isChecking.value}
          onClick={() => marking.runChecks([file], seconds)}
        >
          Run this code again
        </button>
      )}
    </div>
  );
}

function Row(props: Props & { row: ClassRow }) {
  const { row, marking } = props;
  const [isOpen, setOpen] = useState(false);
  const file = marking.files.value.find((each) => isSame(each, { name: row.file, hash: row.hash }));
  if (!file) return null;
  return (
    <tbody data-file={row.file}>
      <tr>
        <th scope="row">
          {file.summary.problem ? (
            row.student
          ) : (
            <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              {row.student}
            </button>
          )}
          <p class="hint">{row.file}</p>
        </th>
        <td class="number" data-total>
          {row.total}
        </td>
        {row.points.map((points, column) => (
          <td key={column} class="number" data-points>
            {points}
          </td>
        ))}
        <td>
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${row.file}`}
            onClick={() => marking.remove(file)}
          >
            Remove
          </button>
        </td>
      </tr>
      {row.notes.length > 0 && (
        <tr>
          <td colSpan={row.points.length + 3}>
            <p class="notice" data-notes>
              {row.notes.join(" ")}
            </p>
          </td>
        </tr>
      )}
      {isOpen && (
        <tr>
          <td colSpan={row.points.length + 3}>
            <Details {...props} file={file} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function MarksTable({ rows, ...props }: Props & { rows: ClassRow[] }) {
  const { questions, labs, points } = props.homework;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section class="homework-table" tabIndex={0} aria-label="Marks">
      <table>
        <thead>
          <tr>
            <th scope="col">Student</th>
            {[{ label: "Total", points }, ...questions, ...labs].map(({ label, points }) => (
              <th key={label} scope="col" class="number">
                {label}
                <p class="hint">of {points}</p>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        {rows.map((row) => (
          <Row key={`${row.hash}/${row.file}`} row={row} {...props} />
        ))}
      </table>
    </section>
  );
}
