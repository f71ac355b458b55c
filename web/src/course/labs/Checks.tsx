/** What the checks of one function found: the first that failed, with its input, and a hint. */
import type { ComponentChildren } from "preact";
import type { FunctionResult, LabTask } from "../../engine/messages";

/** A hint is text, with code between backticks. */
const withCode = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

interface Props {
  task: LabTask;
  result: FunctionResult;
  /** What to do after a pass. */
  children?: ComponentChildren;
}

export function Checks({ task, result, children }: Props) {
  const { state, checks, failure, hint, fault } = result;
  const name = <code>{task.function}</code>;
  const check = failure && task.checks[failure.index];
  const row = (label: string, text: string | undefined) =>
    text !== undefined && (
      <>
        <dt>{label}</dt>
        <dd>{text}</dd>
      </>
    );
  return (
    <div class="checks" data-checks={task.function} data-state={state}>
      {state === "blank" ? (
        <p>
          {name} is not written yet. Replace its line <code>raise NotImplementedError</code> with your code.
        </p>
      ) : (
        <p class="checks-count">
          <strong>
            {name} passes {state === "passed" ? "all" : `${checks.filter(Boolean).length} of`} {checks.length}{" "}
            checks.
          </strong>
          {state === "passed" && children}
        </p>
      )}
      {fault && <p>{fault}</p>}
      {hint && (
        <p data-hint>
          <strong>Hint: </strong>
          {withCode(hint)}
        </p>
      )}
      {failure && check && (
        <>
          <p>
            <strong>{check.about}: </strong>
            {failure.line && `Line ${failure.line}: `}
            {failure.message}
          </p>
          <dl>
            {row("Input", check.code)}
            {row("Expected", failure.expected)}
            {row("Yours", failure.got)}
          </dl>
        </>
      )}
    </div>
  );
}
