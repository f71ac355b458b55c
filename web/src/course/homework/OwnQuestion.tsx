/** A question of the homework, with the student's own numbers. It stores the answer, and does not mark it. */
import { useState } from "preact/hooks";
import { type Draft, useDraft } from "../../editor/drafts";
import type { HomeworkItem, SheetQuestion } from "../../engine/messages";
import { useQuery } from "../../state/query";
import { Trouble } from "../../workspace/shared/Trouble";
import { Options } from "../Options";
import { Prose } from "../Prose";
import { QUESTIONS } from "./assignment";

function TypedAnswer({ draft, label }: { draft: Draft; label: string }) {
  // Half of a number is no fault, so the text is read only once the student has left the box.
  const [finished, setFinished] = useState(draft.text);
  const isFinished = finished === draft.text && finished.trim() !== "";
  const reading = useQuery("typed_value", isFinished ? { text: finished, stops: [] } : undefined);
  return (
    <>
      <div class="answer">
        <input
          value={draft.text}
          aria-label={`Your answer to ${label.toLowerCase()}`}
          placeholder="Your answer"
          autocomplete="off"
          maxLength={100}
          onInput={(event) => draft.edit(event.currentTarget.value)}
          onChange={(event) => setFinished(event.currentTarget.value)}
        />
      </div>
      <Trouble query={reading} />
    </>
  );
}

export function OwnQuestion({ item, own }: { item: HomeworkItem; own: SheetQuestion }) {
  const question = QUESTIONS[item.id];
  const draft = useDraft(own.draft_key, "");
  return (
    <div class="question" data-item={item.id}>
      <h3>{item.label}</h3>
      <Prose html={question.ask} values={own.values} />
      {question.exercise ? (
        <TypedAnswer draft={draft} label={item.label} />
      ) : (
        <Options
          options={own.options.map(([, number]) => question.options[number])}
          chosen={own.options.findIndex(([code]) => code === draft.text)}
          onChoose={(place) => draft.edit(own.options[place][0])}
        />
      )}
      {!draft.isSaved && (
        <p class="notice" role="alert">
          This browser does not store your answer. Download your submission before you close the page.
        </p>
      )}
    </div>
  );
}
