/** One lab: the text of one function at a time, the editor with its checks, and the picture of the student's code. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useScrollStop } from "../../charts/scrollStop";
import { Output, RunBar } from "../../editor/Controls";
import { useDraft } from "../../editor/drafts";
import { Editor } from "../../editor/Editor";
import type { LineMark } from "../../editor/marks";
import { useRun } from "../../editor/useRun";
import { prepareSandbox } from "../../engine/sandbox/runner";
import { stopAll } from "../../state/query";
import { useKeptState, useKeptStore } from "../../state/returning";
import { StoreContext } from "../../state/store";
import { UserModel } from "../../workspace/tabs/code/userModel";
import { LiveFigure } from "../LiveFigure";
import { Derivation, Prose } from "../Prose";
import { Checks } from "./Checks";
import { checkLab, type LabResult } from "./checkLab";
import type { Lab } from "./labs";
import "katex/dist/katex.min.css";
import "../reading.css";
import "../prose.css";
import "../live.css";
import "./lab.css";

interface Props {
  lab: Lab;
  /** Where the student's code is stored; see `useDraft`. Give the component a `key` if it can change. */
  draftKey: string;
  /** The functions that passed on an earlier visit. */
  passedBefore?: string[];
  onChecked?(result: LabResult, source: string): void;
  /** It stands above the text. */
  header?: ComponentChildren;
  /** It follows the last section. */
  footer?: ComponentChildren;
}

interface Checked extends LabResult {
  source: string;
}

const MARKS = { passed: "✓", failed: "✗", blank: undefined };
const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);
const namesOf = ({ functions }: LabResult, state: string) =>
  functions.filter((each) => each.state === state).map((each) => each.function);

/** The student's model, with the textbook's function for each blank one. None, if it would show nothing of theirs. */
function modelOf(lab: Lab, checked: Checked | undefined): UserModel | undefined {
  if (!checked || checked.fault || checked.wasStopped) return undefined;
  const { model, functions } = lab;
  const replaced = namesOf(checked, "blank");
  if (replaced.length === functions.length) return undefined;
  return new UserModel(model, checked.source, { textbook: model, functions, replaced });
}

function pictureNote(checked: Checked | undefined, code: UserModel | undefined): string {
  if (!checked || !code)
    return "This is the library’s model. Write a function and press Run to see your own.";
  const [blank, failed] = [namesOf(checked, "blank"), namesOf(checked, "failed")];
  const notes = [
    failed.length > 0 && `The picture uses your ${listed(failed)}, which did not pass.`,
    blank.length > 0 &&
      `The textbook’s ${listed(blank)} ${blank.length > 1 ? "are" : "is"} used until you write yours.`,
  ].filter(Boolean);
  return notes.length > 0 ? notes.join(" ") : (code.result.value?.difference ?? "");
}

export function LabView({ lab, draftKey, passedBefore = [], onChecked, header, footer }: Props) {
  const { sections } = lab;
  const draft = useDraft(draftKey, lab.start);
  const store = useKeptStore(`${draftKey}.figure`, lab.figure.settings);
  const { start, stop, isRunning, output, fault: runFault } = useRun();
  const [checked, setChecked] = useState<Checked>();
  const code = useMemo(() => modelOf(lab, checked), [checked]);
  const firstOpen = useMemo(
    () => sections.findIndex((each) => !passedBefore.includes(each.function ?? "")),
    [],
  );
  const [step, setStep] = useKeptState(`${draftKey}.step`, Math.max(firstOpen, 0));
  const section = sections[step] ?? sections[0];
  const text = useRef<HTMLElement>(null);
  const verdict = useScrollStop<HTMLDivElement>();

  const run = async () => {
    // Runs take turns, and the picture of the last code may never end.
    if (code) stopAll();
    const source = draft.text;
    const result = await start((options) => checkLab(lab, source, options));
    if (!result) return;
    store.change({ "view.step": null });
    setChecked({ ...result, source });
    onChecked?.(result, source);
  };
  const go = (index: number) => {
    setStep(index);
    text.current?.scrollTo({ top: 0 });
    if ((text.current?.getBoundingClientRect().top ?? 0) < 0) text.current?.scrollIntoView();
  };

  const resultOf = (name: string | null) =>
    checked?.fault ? undefined : checked?.functions.find((each) => each.function === name);
  const stateOf = (name: string | null) =>
    resultOf(name)?.state ?? (name && passedBefore.includes(name) ? "passed" : "blank");
  // A section without a function shows the first that is not finished.
  const unfinished = lab.functions.find((name) => stateOf(name) !== "passed");
  const task = lab.tasks.find((each) => each.function === (section.function ?? unfinished));
  const result = task && resultOf(task.function);
  const isChanged = checked && checked.source !== draft.text;
  const fault = runFault ?? checked?.fault ?? code?.fault.value;
  const errorLine = result?.failure?.line ?? fault?.line;
  const mark = useMemo((): LineMark | undefined => {
    // A line's number holds only for the text that ran.
    if (errorLine && !isChanged) return { line: errorLine, kind: "error" };
    const line = draft.text.split("\n").findIndex((each) => each.startsWith(`def ${section.function}(`)) + 1;
    return line ? { line, kind: "task" } : undefined;
  }, [step, errorLine && checked, errorLine, draft.isEdited]);
  useLayoutEffect(() => {
    verdict.current?.scrollTo({ top: 0 });
    if (checked) verdict.current?.scrollIntoView({ block: "nearest" });
  }, [checked]);

  const following = sections[step + 1];
  return (
    <div class="lab" data-lab={lab.slug}>
      <section ref={text} class="lab-text passage" aria-label="Instructions">
        {header}
        <nav class="lab-steps" aria-label="Steps">
          {sections.map(({ title, function: name }, index) => (
            <button
              key={title}
              type="button"
              aria-current={index === step ? "step" : undefined}
              data-lab-step={name ?? ""}
              data-state={stateOf(name)}
              onClick={() => go(index)}
            >
              {name && <span>{MARKS[stateOf(name)] ?? index + 1}</span>}
              {name ? <code>{name}</code> : title}
            </button>
          ))}
        </nav>
        <h2>{section.title}</h2>
        {section.blocks.map((block, index) =>
          block.type === "derivation" ? (
            <Derivation key={`${step}.${index}`} {...block} />
          ) : (
            block.type === "text" && <Prose key={`${step}.${index}`} html={block.text} />
          ),
        )}
        {!following && footer}
      </section>
      <section class="lab-code" aria-label="Your code">
        <Editor value={draft.text} onChange={draft.edit} onRun={run} onFocus={prepareSandbox} mark={mark} />
        <RunBar draft={draft} isRunning={isRunning} onRun={run} onStop={stop} />
        <div
          ref={verdict}
          class="lab-verdict"
          role="status"
          aria-busy={isRunning}
          data-stale={isChanged || isRunning}
        >
          {!checked && !fault && (
            <p class="hint">Run checks your functions. Your code is saved in this browser as you type.</p>
          )}
          {task && result && (
            <Checks task={task} result={result}>
              {following && (
                <button type="button" onClick={() => go(step + 1)}>
                  Next: {following.function ?? following.title}
                </button>
              )}
            </Checks>
          )}
          {checked && !checked.fault && !unfinished && (
            <p class="checks" data-state="passed" data-finished>
              <strong>Every function passes. You have finished this lab.</strong>
            </p>
          )}
          <Output text={output} fault={fault?.message === result?.failure?.message ? undefined : fault} />
        </div>
      </section>
      <section class="lab-picture" aria-label="Picture">
        <p class="hint" data-difference>
          {pictureNote(checked, code)}
        </p>
        <StoreContext.Provider value={store}>
          <LiveFigure figure={lab.figure} code={code} />
        </StoreContext.Provider>
      </section>
    </div>
  );
}
