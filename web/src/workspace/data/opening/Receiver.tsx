/** Takes a file that is dropped anywhere on the page, and a file or cells that are pasted. */
import { useLayoutEffect, useState } from "preact/hooks";
import { openFiles } from "../../../state/openAttempt";

const holdsFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes("Files");

function pastedFiles({ clipboardData, target }: ClipboardEvent): File[] {
  const isTyping = (target as Element).closest?.(
    "textarea, [contenteditable], input:not([type=file], [type=range], [type=checkbox])",
  );
  if (!clipboardData || isTyping) return [];
  // A spreadsheet copies a picture of the cells beside their text, and a file manager a name beside the file.
  const files = [...clipboardData.files].filter(({ type }) => !type.startsWith("image/"));
  const text = clipboardData.getData("text/plain");
  if (files.length > 0 || !text.trim().includes("\n")) return files;
  return [new File([text], text.includes("\t") ? "pasted.tsv" : "pasted.csv")];
}

export function Receiver() {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onOver = (event: DragEvent) => {
      if (!holdsFiles(event)) return;
      // A part of the page that wants the file for itself has prevented the default already.
      setOver(!event.defaultPrevented);
      event.preventDefault();
    };
    const onDrop = (event: DragEvent) => {
      if (!holdsFiles(event)) return;
      event.preventDefault();
      openFiles([...(event.dataTransfer?.files ?? [])]);
    };
    addEventListener("dragover", onOver, { signal });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false), { signal });
    addEventListener("drop", () => setOver(false), { signal, capture: true });
    addEventListener("drop", onDrop, { signal });
    document.addEventListener("paste", (event) => openFiles(pastedFiles(event)), { signal });
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div class="drop-cover">
      <p>
        <strong>Drop the file to open it</strong>
        It stays on this device.
      </p>
    </div>
  );
}
