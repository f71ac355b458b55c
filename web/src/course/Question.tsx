/** A question with an explained answer: a choice, or a number that Python draws and marks. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { useQuery } from "../state/query";
import { useKeptState, useKeptStore } from "../state/returning";
import { StoreContext } from "../state/store";
import { Trouble } from "../workspace/shared/Trouble";
import { AnswerForm } from "./AnswerForm";
import { LiveFigure } from "./LiveFigure";
import type { ChoiceQuestion, FigureBlock, NumberQuestion } from "./lessons";
import { Options } from "./Options";
import { Prose } from "./Prose";
import { isNoted, note } from "./progress";

interface Props<Kind> {
  question: Kind;
  /** Names what is kept of this question for the reader's return. */
  id: string;
  onSolved(): void;
}

function Verdict({
  isRight,
  why,
  values,
}: {
  isRight: boolean;
  why: string;
  values?: Record<string, string>;
}) {
  return (
    <div class={isRight ? "verdict right" : "verdict wrong"} data-verdict={isRight ? "right" : "wrong"}>
      <strong>{isRight ? "✓ Right." : "✗ Not quite."}</strong>
      <Prose html={why} values={values} />
    </div>
  );
}

function Experiment({ figure, id }: { figure: FigureBlock; id: string }) {
  const store = useKeptStore(`${id}.figure`, figure.settings);
  return (
    <StoreContext.Provider value={store}>
      <LiveFigure figure={figure} />
    </StoreContext.Provider>
  );
}

function Choice({ question, id, onSolved }: Props<ChoiceQuestion>) {
  const [chosen, setChosen] = useKeptState<number | undefined>(`${id}.chosen`, undefined);
  const [hasRun, setHasRun] = useKeptState(`${id}.ran`, false);
  const outcome = useRef<HTMLDivElement>(null);
  const isAnswered = chosen !== undefined && (hasRun || !question.run);
  useLayoutEffect(() => void (isAnswered && chosen === question.right && onSolved()), [isAnswered, chosen]);
  const run = () => {
    setHasRun(true);
    // The button goes, and would take the keyboard's place with it.
    outcome.current?.focus({ preventScroll: true });
  };
  return (
    <>
      <Prose html={question.ask} />
      <Options options={question.options} chosen={chosen} onChoose={setChosen} />
      {question.run && !hasRun && (
        <button type="button" class="primary" disabled={chosen === undefined} onClick={run}>
          Run it
        </button>
      )}
      <div ref={outcome} class="outcome" tabIndex={-1} aria-live="polite">
        {isAnswered && <Verdict isRight={chosen === question.right} why={question.why} />}
      </div>
      {question.run && hasRun && <Experiment figure={question.run} id={id} />}
    </>
  );
}

function Calculation({ question, id, onSolved }: Props<NumberQuestion>) {
  const [seed, setSeed] = useKeptState(`${id}.seed`, 0);
  const [given, setGiven] = useKeptState<string | undefined>(`${id}.given`, undefined);
  const drawn = useQuery("exercise", { name: question.exercise, seed });
  const marked = useQuery(
    "exercise",
    given === undefined ? undefined : { name: question.exercise, seed, given },
  );
  const isRight = marked.isStale ? undefined : marked.value?.is_right;
  useLayoutEffect(() => void (isRight && onSolved()), [isRight]);
  return (
    <>
      <Prose html={question.ask} values={drawn.value?.values} />
      <AnswerForm key={seed} label="Your answer" start={given} action="Check" onSubmit={setGiven}>
        <button
          type="button"
          onClick={() => {
            setSeed(seed + 1);
            setGiven(undefined);
          }}
        >
          New numbers
        </button>
      </AnswerForm>
      <Trouble query={marked} />
      <div aria-live="polite">
        {isRight !== undefined && (
          <Verdict isRight={isRight} why={question.why} values={marked.value?.values} />
        )}
      </div>
    </>
  );
}

export function Question({
  question,
  number,
}: {
  question: ChoiceQuestion | NumberQuestion;
  number: number;
}) {
  const shared = { id: `question.${number}`, onSolved: () => note(question.progress_key) };
  return (
    <div class="question" data-question={number}>
      <h3>
        Question {number}
        {question.run && ": predict, then run it"}
        {isNoted(question.progress_key) && <span class="solved">✓ Solved</span>}
      </h3>
      {"exercise" in question ? (
        <Calculation question={question} {...shared} />
      ) : (
        <Choice question={question} {...shared} />
      )}
    </div>
  );
}
