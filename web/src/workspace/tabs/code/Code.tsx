/** The Code tab, which stands beside the main picture: the editor, or the library's source. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDraft } from "../../../editor/drafts";
import { useStore } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { Trouble } from "../../shared/Trouble";
import { LibrarySource } from "./LibrarySource";
import { asEdited, codeKey } from "./linkedCode";
import { ModelEditor } from "./ModelEditor";
import { useSourceText } from "./sourceText";
import "./code.css";

function Versions({ model, textbook }: { model: string; textbook: string }) {
  const store = useStore();
  const settings = store.settings.value;
  const draft = useDraft(`model/${model}`, textbook, asEdited(settings[codeKey(model)]));
  const isReading = "view.file" in settings;
  const choice = (label: string, file: string | null) => (
    <button
      type="button"
      aria-pressed={isReading === (file !== null)}
      onClick={() => store.change({ "view.file": file })}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="segments">
        {choice(draft.isEdited ? "Textbook version, edited" : "Textbook version", null)}
        {choice("Library source", settings["view.file"] ?? "")}
      </div>
      <ModelEditor model={model} draft={draft} isHidden={isReading} />
      {isReading && <LibrarySource />}
    </>
  );
}

export default function Code() {
  const model = useFit().model?.id;
  const source = useSourceText(model && `pyml/textbook/${model}.py`);
  const panel = useRef<HTMLElement>(null);
  const textbook = source.value?.text;
  const isLoaded = !source.isStale && !!source.value;
  // In one column, the panel is far from its tab.
  useLayoutEffect(() => {
    if (isLoaded && document.activeElement?.closest("[data-tab]"))
      panel.current?.scrollIntoView({ block: "nearest" });
  }, [isLoaded]);
  return (
    <section ref={panel} class="code-panel" aria-label="Code">
      <Trouble query={source} />
      {isLoaded && model && textbook && <Versions key={model} model={model} textbook={textbook} />}
      {isLoaded && !textbook && <LibrarySource />}
    </section>
  );
}
