/** Edited code travels in the link, and so in a project, as `code.<model id>`. It is only ever shown. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draft } from "../../../editor/drafts";
import { AMEND } from "../../../state/link";
import { type Changes, useStore } from "../../../state/store";

/** Longer addresses do not survive mail and chat programs. */
const MAX_LINKED = 20_000;
/** The link follows the editor when the typing pauses. */
const PAUSE_MS = 500;

export const codeKey = (model: string) => `code.${model}`;

/** The editor has only one kind of line ending. */
export const asEdited = (text: string | undefined) => text?.replace(/\r\n?/g, "\n");

interface LinkedCode {
  /** The link's code, if the editor has not held it. Nothing overwrites it until the user has chosen. */
  other?: string;
  /** Puts the editor's code in the link, with any further changes, and makes no step for Back. */
  write(changes?: Changes): void;
  overwrite(): void;
}

export function useLinkedCode(model: string, draft: Draft): LinkedCode {
  const store = useStore();
  const inLink = asEdited(store.settings.value[codeKey(model)]);
  const held = useRef<string | undefined>(undefined);
  if (inLink === draft.text) held.current = inLink;
  const other = inLink === held.current ? undefined : inLink;
  const text = draft.isEdited && draft.text.length <= MAX_LINKED ? draft.text : undefined;
  const change = { [codeKey(model)]: text ?? null };
  const write = (changes: Changes = {}) => {
    const all = other !== undefined || text === inLink ? changes : { ...changes, ...change };
    if (Object.keys(all).length > 0) store.change(all, AMEND);
  };
  useLayoutEffect(() => {
    if (!document.activeElement?.closest("[data-editor]")) return write();
    const timer = setTimeout(write, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, inLink]);
  return { other, write, overwrite: () => store.change(change) };
}

export function LinkedCodeNote({
  linked: { other, overwrite },
  draft,
}: {
  linked: LinkedCode;
  draft: Draft;
}) {
  if (other !== undefined) {
    return (
      <div class="notice code-note" role="status">
        <p>This link or project holds different code.</p>
        <button type="button" onClick={() => draft.replace(other)}>
          Open its code
        </button>
        <button type="button" onClick={overwrite}>
          Keep mine
        </button>
      </div>
    );
  }
  const note = draft.isBorrowed
    ? "This code came with the link or project. It runs only when you press Run."
    : draft.text.length > MAX_LINKED &&
      `Code of more than ${MAX_LINKED.toLocaleString("en")} characters is not put in links or projects.`;
  return note ? (
    <p class="notice code-note" role="status">
      {note}
    </p>
  ) : null;
}
